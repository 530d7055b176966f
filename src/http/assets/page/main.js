// The page has two halves, a board and a file. A file's row can be opened on the board.

import { openRow, startBoard } from "./board.js";
import { guardDoubleTaps } from "./dom.js";
import { startFile } from "./file.js";

guardDoubleTaps();
startBoard();
startFile(openRow);
