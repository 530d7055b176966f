openapi: 3.1.0
info:
  title: ninefold
  description: |-
    A sudoku service that proves its answers.

    A question that could be read gets 200, whatever the answer. Every other reply is a problem with a stable `code`.

    Where a route takes `{"board": …}`, `puzzle` and `grid` are other names for `board`, the board may be sent alone as JSON or as plain text, and options may go in the query.

    Later releases may add fields, codes, techniques and kinds of NDJSON line, and may reword `detail` and `explanation`. The choice among several right answers is fixed only within one release.
  license:
    name: MIT
    identifier: MIT
  version: 0.1.0
paths:
  /analyze:
    post:
      tags:
      - boards
      summary: Answer a setter's questions
      description: Which digits each cell can still hold, and which clues are not needed.
      operationId: analyze
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AnalyzeRequest'
            example:
              board: 12..34..........
              size: 4
        required: true
      responses:
        '200':
          description: The board could be read.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Analysis'
              example:
                status: multiple
                true_candidates:
                - '1'
                - '2'
                - '34'
                - '34'
                - '3'
                - '4'
                - '12'
                - '12'
                - '24'
                - '13'
                - '1234'
                - '1234'
                - '24'
                - '13'
                - '1234'
                - '1234'
                warnings:
                - code: not_applicable
                  detail: '`canonical` is left out: only classic 9×9 boards have that form'
        '400':
          $ref: '#/components/responses/BadRequest'
        '408':
          $ref: '#/components/responses/Stalled'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/Unsupported'
        '422':
          $ref: '#/components/responses/Unreadable'
        '429':
          $ref: '#/components/responses/Busy'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
  /batch:
    post:
      tags:
      - files
      summary: Solve a file of puzzles
      description: |-
        The body is the file, raw or as the file part of a form, and plain, gzip, zstd or zipped. It
        may be text, JSON, Parquet, Arrow, NumPy or a workbook, which is found from its content.
        The answer streams in the file's order, and starts when the upload
        has ended. If it can't be finished, its last line is `aborted` and the connection is broken.
      operationId: batch
      parameters:
      - description: Without it `Accept` chooses among `ndjson`, `csv` and `parquet`. It never leaves out the rows, so `application/json` gets `ndjson`.
        in: query
        name: format
        required: false
        schema:
          enum:
          - ndjson
          - csv
          - summary
          - parquet
          type: string
      - description: '`clean` keeps the rows that are `unique`, not `wrong` and without `duplicate_of`; `problems` keeps the others.'
        in: query
        name: only
        required: false
        schema:
          enum:
          - problems
          - clean
          type: string
      - description: A header name, or a position from 1. `name:1` is the column named `1`.
        in: query
        name: puzzle_column
        required: false
        schema:
          pattern: '[^0]'
          type: string
      - description: The same for the solutions to check, or `none` to check nothing.
        in: query
        name: solution_column
        required: false
        schema:
          pattern: '[^0]'
          type: string
      - description: The column of a model's answers. Adds `grade`, `cell_accuracy` and `predicted` to each readable row.
        in: query
        name: prediction_column
        required: false
        schema:
          pattern: '[^0]'
          type: string
      - description: 'The sheet to read in a workbook: a name, a position from 1, or `all`.'
        in: query
        name: sheet
        required: false
        schema:
          type: string
      - description: 'The file to read in a zip archive: a name, a position from 1, or `all`.'
        in: query
        name: member
        required: false
        schema:
          type: string
      - description: CSV that a spreadsheet opens without turning boards into numbers. It goes with no other `format`.
        in: query
        name: spreadsheet
        required: false
        schema:
          type: boolean
      - description: Add `rating` and `level` to each unique row.
        in: query
        name: rate
        required: false
        schema:
          type: boolean
      - description: Add `canonical`, the minlex form, to each readable 9×9 row.
        in: query
        name: canonical
        required: false
        schema:
          type: boolean
      - description: Add `duplicate_of` to each row that repeats an earlier one, as it is or rearranged.
        in: query
        name: duplicates
        required: false
        schema:
          enum:
          - exact
          - equivalent
          type: string
      - description: Add `steps`, the way to the solution, to each unique row.
        in: query
        name: steps
        required: false
        schema:
          type: boolean
      - description: Add the file's own text of each puzzle and solution, as `input_puzzle` and `input_solution`.
        in: query
        name: keep_input
        required: false
        schema:
          type: boolean
      - description: Answer while the upload is still arriving. Not every client or proxy can take that.
        in: query
        name: duplex
        required: false
        schema:
          type: boolean
      - description: Send a `progress` line after 200 ms with nothing else to send, for a progress display.
        in: query
        name: progress
        required: false
        schema:
          type: boolean
      - description: As `box` beside a single board, for each puzzle of the file.
        in: query
        name: box
        required: false
        schema:
          type: string
      - description: As `cages` beside a single board, for each puzzle of the file.
        in: query
        name: cages
        required: false
        schema:
          type: string
      - description: As `candidates` beside a single board, for each puzzle of the file.
        in: query
        name: candidates
        required: false
        schema:
          type: string
      - description: As `constraints` beside a single board, for each puzzle of the file.
        in: query
        name: constraints
        required: false
        schema:
          type: string
      - description: As `ignore_unknown_rules` beside a single board, for each puzzle of the file.
        in: query
        name: ignore_unknown_rules
        required: false
        schema:
          description: Answer without the rules that can't be applied. Otherwise a puzzle that states one, and is not unique without it, is refused with `bad_rule`.
          type: boolean
      - description: As `regions` beside a single board, for each puzzle of the file.
        in: query
        name: regions
        required: false
        schema:
          type: string
      - description: As `rules` beside a single board, for each puzzle of the file.
        in: query
        name: rules
        required: false
        schema:
          type: string
      - description: As `size` beside a single board, for each puzzle of the file.
        in: query
        name: size
        required: false
        schema:
          anyOf:
          - maximum: 25
            minimum: 4
            type: integer
          - enum:
            - auto
            type: string
          description: How many cells a row has; 9 by default. `auto` takes it from the board.
      - description: As `symbols` beside a single board, for each puzzle of the file.
        in: query
        name: symbols
        required: false
        schema:
          description: 'The character of each digit, in order: as many different letters or digits as the size, in any script.'
          maxLength: 25
          minLength: 4
          pattern: ^[^\x00-\x2f\x3a-\x40\x5b-\x60\x7b-\x7f]*$
          type: string
      - description: As `variant` beside a single board, for each puzzle of the file.
        in: query
        name: variant
        required: false
        schema:
          pattern: ^\s*((diagonal|windoku|disjoint_groups|anti_knight|anti_king|non_consecutive|no_ratio|no_xv)\s*)?(,\s*((diagonal|windoku|disjoint_groups|anti_knight|anti_king|non_consecutive|no_ratio|no_xv)\s*)?)*$
          type: string
      requestBody:
        content:
          application/octet-stream:
            schema:
              $ref: '#/components/schemas/File'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/FileForm'
          text/csv:
            schema:
              type: string
            example: |
              id,puzzle
              1,53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79
        required: true
      responses:
        '200':
          description: The file could be read. In NDJSON each line is a `RowLine` or a `Notice`. JSON is the summary alone, and comes only with `format=summary`.
          content:
            application/x-ndjson:
              schema:
                type: string
              example: |-
                {"index":1,"line":2,"puzzle":"53..7…","status":"unique","solution":"53467…","fields":{"id":"1"}}
                {"summary":{"rows":1,"unique":1,…}}
            text/csv:
              schema:
                type: string
              example: |
                index,line,puzzle,status,solution,check,error,id,extra
                1,2,53..7…,unique,53467…,,,1,
            application/json:
              schema:
                $ref: '#/components/schemas/Notice'
            application/vnd.apache.parquet:
              schema:
                $ref: '#/components/schemas/File'
        '400':
          $ref: '#/components/responses/BadRequest'
        '408':
          $ref: '#/components/responses/Stalled'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/Unsupported'
        '422':
          $ref: '#/components/responses/Unreadable'
        '429':
          $ref: '#/components/responses/Busy'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
  /generate:
    get:
      tags:
      - boards
      summary: Make puzzles from a link
      description: |-
        The same as POST, with the options in the query. With a `seed`, the answer may be cached for an
        hour.
      operationId: generate_from_query
      parameters:
      - description: 'How many clues a puzzle has: a number, or a range such as `25-30`, with the lesser first. A classic puzzle has from 17 to 80, and any other at least one blank. Without it, as few as its level allows.'
        in: query
        name: clues
        required: false
        schema:
          anyOf:
          - maximum: 255
            minimum: 0
            type: integer
          - pattern: ^[0-9]{1,3}(-[0-9]{1,3})?$
            type: string
          - type: 'null'
          description: 'How many clues a puzzle has: a number, or a range such as `25-30`, with the lesser first. A classic puzzle has from 17 to 80, and any other at least one blank. Without it, as few as its level allows.'
      - description: |-
          How many puzzles to make; 1 by default. Classic ones are all different. Above size 9, at
          most 100.
        in: query
        name: count
        required: false
        schema:
          description: |-
            How many puzzles to make; 1 by default. Classic ones are all different. Above size 9, at
            most 100.
          format: int64
          maximum: 1000
          minimum: 1
          type:
          - integer
          - 'null'
      - description: ''
        in: query
        name: level
        required: false
        schema:
          oneOf:
          - $ref: '#/components/schemas/Level'
            description: Without one, each puzzle is as hard as it happens to come out.
          - type: 'null'
      - description: 'A classic puzzle''s rating: a number, or a range such as `2.5-3.4`, with the lesser first.'
        in: query
        name: rating
        required: false
        schema:
          anyOf:
          - minimum: 0
            type: number
          - pattern: ^[0-9]+(\.[0-9]+)?(-[0-9]+(\.[0-9]+)?)?$
            type: string
          - type: 'null'
          description: 'A classic puzzle''s rating: a number, or a range such as `2.5-3.4`, with the lesser first.'
      - description: A number, or a text such as a date. The same seed and options give the same puzzles within one release.
        in: query
        name: seed
        required: false
        schema:
          anyOf:
          - maximum: 9007199254740991
            minimum: 0
            type: integer
          - minLength: 1
            type: string
          - type: 'null'
          description: A number, or a text such as a date. The same seed and options give the same puzzles within one release.
      - description: How many cells a row has; 9 by default.
        in: query
        name: size
        required: false
        schema:
          description: How many cells a row has; 9 by default.
          enum:
          - 4
          - 6
          - 8
          - 9
          - 12
          - 16
          - null
          type:
          - integer
          - 'null'
      - description: ''
        in: query
        name: symmetry
        required: false
        schema:
          oneOf:
          - $ref: '#/components/schemas/Symmetry'
            description: The pattern of the clues, cages and jigsaw regions.
          - type: 'null'
      - description: A technique that the way to a classic puzzle's solution must use, such as `x_wing`.
        in: query
        name: technique
        required: false
        schema:
          anyOf:
          - enum:
            - full_house
            - hidden_single
            - direct_pointing
            - direct_hidden_pair
            - naked_single
            - direct_hidden_triple
            - pointing
            - claiming
            - naked_pair
            - x_wing
            - hidden_pair
            - naked_triple
            - swordfish
            - hidden_triple
            - skyscraper
            - two_string_kite
            - turbot_fish
            - xy_wing
            - grouped_turbot_fish
            - xyz_wing
            - unique_rectangle
            - unique_loop
            - naked_quad
            - jellyfish
            - hidden_quad
            - x_chain
            - wxyz_wing
            - bivalue_universal_grave
            - vwxyz_wing
            - xy_cycle
            - cycle
            - w_wing
            - chain
            - nishio
            - cell_forcing_chains
            - unit_forcing_chains
            - dynamic_forcing_chain
            - trial_and_error
            - rule
            - rest_of_sum
            - digit_sets
            - forced_digit
            - locked_digit
            - confined_digit
            - leftover_cell
            - leftover_cells
            - supposition
            type: string
          - type: 'null'
          description: A technique that the way to a classic puzzle's solution must use, such as `x_wing`.
      - description: ''
        in: query
        name: variant
        required: false
        schema:
          oneOf:
          - $ref: '#/components/schemas/Variant'
            description: A jigsaw gets new regions each time, and a killer new cages.
          - type: 'null'
      responses:
        '200':
          description: The puzzles.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Generated'
              example:
                puzzles:
                - clues: 26
                  level: medium
                  puzzle: .57..9..83.8....54......9.....7.5.83.........46.8.2.....1......92....4.75..9..32.
                  rating: 1.5
                  solution: '157439268398126754642587931219745683875693142463812579731264895926358417584971326'
                seed: 42
        '400':
          $ref: '#/components/responses/BadRequest'
        '408':
          $ref: '#/components/responses/Stalled'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/Unsupported'
        '422':
          $ref: '#/components/responses/Unreadable'
        '429':
          $ref: '#/components/responses/Busy'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
    post:
      tags:
      - boards
      summary: Make puzzles
      description: Each has exactly one solution. Every option may be left out, and so may the body.
      operationId: generate
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GenerateRequest'
            example:
              count: 1
              level: medium
              seed: 42
              symmetry: rotational
      responses:
        '200':
          description: The puzzles.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Generated'
              example:
                puzzles:
                - clues: 26
                  level: medium
                  puzzle: .57..9..83.8....54......9.....7.5.83.........46.8.2.....1......92....4.75..9..32.
                  rating: 1.5
                  solution: '157439268398126754642587931219745683875693142463812579731264895926358417584971326'
                seed: 42
        '400':
          $ref: '#/components/responses/BadRequest'
        '408':
          $ref: '#/components/responses/Stalled'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/Unsupported'
        '422':
          $ref: '#/components/responses/Unreadable'
        '429':
          $ref: '#/components/responses/Busy'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
  /healthz:
    get:
      tags:
      - operations
      summary: Whether the process is alive
      operationId: healthz
      responses:
        '200':
          description: It is.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
              example:
                status: ok
  /hint:
    post:
      tags:
      - boards
      summary: Explain the next step
      description: Points out the player's mistakes, or else gives the reasoning that the next digit needs.
      operationId: hint
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/HintRequest'
            example:
              board: 53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79
        required: true
      responses:
        '200':
          description: The board could be read.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Hint'
              example:
                candidates:
                - '5'
                - '3'
                - '124'
                - '26'
                - '7'
                - '8'
                - '149'
                - '1249'
                - '24'
                - '6'
                - '247'
                - '247'
                - '1'
                - '9'
                - '5'
                - '3478'
                - '234'
                - '2478'
                - '12'
                - '9'
                - '8'
                - '23'
                - '34'
                - '24'
                - '13457'
                - '6'
                - '247'
                - '8'
                - '125'
                - '1259'
                - '579'
                - '6'
                - '147'
                - '4579'
                - '2459'
                - '3'
                - '4'
                - '25'
                - '2569'
                - '8'
                - '5'
                - '3'
                - '579'
                - '259'
                - '1'
                - '7'
                - '15'
                - '1359'
                - '59'
                - '2'
                - '14'
                - '4589'
                - '459'
                - '6'
                - '139'
                - '6'
                - '134579'
                - '357'
                - '35'
                - '7'
                - '2'
                - '8'
                - '4'
                - '23'
                - '278'
                - '237'
                - '4'
                - '1'
                - '9'
                - '36'
                - '3'
                - '5'
                - '123'
                - '1245'
                - '12345'
                - '2356'
                - '8'
                - '26'
                - '1346'
                - '7'
                - '9'
                status: unique
                steps:
                - cells:
                  - col: 4
                    row: 1
                  - col: 5
                    row: 1
                  - col: 6
                    row: 1
                  - col: 4
                    row: 2
                  - col: 5
                    row: 2
                  - col: 6
                    row: 2
                  - col: 4
                    row: 3
                  - col: 5
                    row: 3
                  - col: 6
                    row: 3
                  eliminations: []
                  explanation: In box 2, 8 can only go in row 1, column 6.
                  placements:
                  - col: 6
                    digit: 8
                    row: 1
                  rating: 1.2
                  technique: hidden_single
        '400':
          $ref: '#/components/responses/BadRequest'
        '408':
          $ref: '#/components/responses/Stalled'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/Unsupported'
        '422':
          $ref: '#/components/responses/Unreadable'
        '429':
          $ref: '#/components/responses/Busy'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
  /metrics:
    get:
      tags:
      - operations
      summary: Metrics for Prometheus
      operationId: metrics
      responses:
        '200':
          description: Prometheus's text format.
          content:
            text/plain:
              schema:
                type: string
              example: |
                # TYPE ninefold_workers gauge
                ninefold_workers 8
  /openapi.yaml:
    get:
      tags:
      - operations
      summary: This description
      operationId: openapi
      responses:
        '200':
          description: An OpenAPI 3.1 document.
          content:
            application/yaml:
              schema:
                type: object
              example:
                info:
                  title: ninefold
                openapi: 3.1.0
  /rate:
    post:
      tags:
      - boards
      summary: Rate a puzzle
      description: Solves it as a person would, easiest technique first, and gives the hardest step's rating.
      operationId: rate
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RateRequest'
            example:
              board: 53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79
              steps: false
        required: true
      responses:
        '200':
          description: The board could be read.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Difficulty'
              example:
                level: easy
                lower_bound: false
                rating: 1.2
                status: unique
                techniques:
                  full_house: 21
                  hidden_single: 30
        '400':
          $ref: '#/components/responses/BadRequest'
        '408':
          $ref: '#/components/responses/Stalled'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/Unsupported'
        '422':
          $ref: '#/components/responses/Unreadable'
        '429':
          $ref: '#/components/responses/Busy'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
  /readyz:
    get:
      tags:
      - operations
      summary: Whether to send it requests
      operationId: readyz
      responses:
        '200':
          description: It is ready.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
              example:
                status: ok
        '503':
          description: It is shutting down.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /render:
    post:
      tags:
      - boards
      summary: Draw a puzzle
      description: |-
        Gives an SVG picture of the board with its regions and rules, and if asked its solution or
        pencil marks.
      operationId: render
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RenderRequest'
            example:
              board: 53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79
              solution: true
        required: true
      responses:
        '200':
          description: The board could be read.
          content:
            image/svg+xml:
              schema:
                type: string
              example: <svg xmlns="http://www.w3.org/2000/svg" viewBox="-4 -4 908 908">…</svg>
        '400':
          $ref: '#/components/responses/BadRequest'
        '408':
          $ref: '#/components/responses/Stalled'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/Unsupported'
        '422':
          $ref: '#/components/responses/Unreadable'
        '429':
          $ref: '#/components/responses/Busy'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
  /repair:
    post:
      tags:
      - boards
      summary: Repair a mistyped board
      description: |-
        For a board with no solution, finds the fewest clues to correct or remove, up to three. For a
        board with several, finds few clues to add that leave one.
      operationId: repair
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RepairRequest'
            example:
              board: 53..7....6..195....98....6.8.2.6...34..8.3..17...2...6.6....28....419..5....8..79
        required: true
      responses:
        '200':
          description: The board could be read.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Repairs'
              example:
                repairs:
                - board: 53..7....6..195....98....6.8.9.6...34..8.3..17...2...6.6....28....419..5....8..79
                  changes:
                  - col: 3
                    from: 2
                    row: 4
                    to: 9
                  status: unique
                - board: 53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79
                  changes:
                  - col: 3
                    from: 2
                    row: 4
                    to: 0
                  status: unique
                status: unsolvable
                stopped_early: false
        '400':
          $ref: '#/components/responses/BadRequest'
        '408':
          $ref: '#/components/responses/Stalled'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/Unsupported'
        '422':
          $ref: '#/components/responses/Unreadable'
        '429':
          $ref: '#/components/responses/Busy'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
  /share:
    post:
      tags:
      - boards
      summary: Make links to a puzzle
      description: |-
        They open it in SudokuPad and in f-puzzles, with its rules in words, and its solution if it has
        just one.
      operationId: share
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ShareRequest'
            example:
              board: '...3.2.........1'
              size: 4
              title: Monday
              variant: diagonal
        required: true
      responses:
        '200':
          description: The board could be read.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Links'
              example:
                fpuzzles: https://f-puzzles.com/?load=N4Ig…
                status: unique
                sudokupad: https://sudokupad.app/fpuzzlesN4Ig…
        '400':
          $ref: '#/components/responses/BadRequest'
        '408':
          $ref: '#/components/responses/Stalled'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/Unsupported'
        '422':
          $ref: '#/components/responses/Unreadable'
        '429':
          $ref: '#/components/responses/Busy'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
  /solve:
    post:
      tags:
      - boards
      summary: Solve a board
      description: Always proves whether the solution is the only one.
      operationId: solve
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SolveRequest'
            example:
              board: 53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79
        required: true
      responses:
        '200':
          description: The board could be read.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Solution'
              example:
                count: 1
                count_exact: true
                solution: '534678912672195348198342567859761423426853791713924856961537284287419635345286179'
                solution_grid:
                - - 5
                  - 3
                  - 4
                  - 6
                  - 7
                  - 8
                  - 9
                  - 1
                  - 2
                - - 6
                  - 7
                  - 2
                  - 1
                  - 9
                  - 5
                  - 3
                  - 4
                  - 8
                - - 1
                  - 9
                  - 8
                  - 3
                  - 4
                  - 2
                  - 5
                  - 6
                  - 7
                - - 8
                  - 5
                  - 9
                  - 7
                  - 6
                  - 1
                  - 4
                  - 2
                  - 3
                - - 4
                  - 2
                  - 6
                  - 8
                  - 5
                  - 3
                  - 7
                  - 9
                  - 1
                - - 7
                  - 1
                  - 3
                  - 9
                  - 2
                  - 4
                  - 8
                  - 5
                  - 6
                - - 9
                  - 6
                  - 1
                  - 5
                  - 3
                  - 7
                  - 2
                  - 8
                  - 4
                - - 2
                  - 8
                  - 7
                  - 4
                  - 1
                  - 9
                  - 6
                  - 3
                  - 5
                - - 3
                  - 4
                  - 5
                  - 2
                  - 8
                  - 6
                  - 1
                  - 7
                  - 9
                status: unique
        '400':
          $ref: '#/components/responses/BadRequest'
        '408':
          $ref: '#/components/responses/Stalled'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/Unsupported'
        '422':
          $ref: '#/components/responses/Unreadable'
        '429':
          $ref: '#/components/responses/Busy'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
  /validate:
    post:
      tags:
      - boards
      summary: Check a board against the rules
      description: Lists every conflict, without solving. With `givens`, also finds a player's mistakes.
      operationId: validate
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ValidateRequest'
            example:
              board: 53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..77
        required: true
      responses:
        '200':
          description: The board could be read.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Validation'
              example:
                board: 53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..77
                clues: 30
                complete: false
                conflicts:
                - cells:
                  - col: 8
                    row: 9
                  - col: 9
                    row: 9
                  digit: 7
                  index: 9
                  unit: row
                - cells:
                  - col: 8
                    row: 9
                  - col: 9
                    row: 9
                  digit: 7
                  index: 9
                  unit: box
                valid: false
        '400':
          $ref: '#/components/responses/BadRequest'
        '408':
          $ref: '#/components/responses/Stalled'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/Unsupported'
        '422':
          $ref: '#/components/responses/Unreadable'
        '429':
          $ref: '#/components/responses/Busy'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
components:
  responses:
    BadRequest:
      description: Broken JSON, multipart or compression, or a bad query option.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            code: bad_json
            detail: 'the body is not JSON: EOF while parsing a string at line 1 column 16'
            request_id: 3f2a9c41d07b6e58
            status: 400
            title: Bad Request
            type: about:blank
    Stalled:
      description: The body stopped arriving.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            code: body_stalled
            detail: no more of the body arrived for 30 s
            request_id: 3f2a9c41d07b6e58
            status: 408
            title: Request Timeout
            type: about:blank
    TooLarge:
      description: The body is over its limit.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            code: body_too_large
            detail: the body is over max_request_size
            request_id: 3f2a9c41d07b6e58
            status: 413
            title: Payload Too Large
            type: about:blank
    Unsupported:
      description: An encoding or kind of file that is not read.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            code: unsupported_encoding
            detail: only /batch takes a Content-Encoding; send this body as it is
            request_id: 3f2a9c41d07b6e58
            status: 415
            title: Unsupported Media Type
            type: about:blank
    Unreadable:
      description: No readable board, a bad option or rule, or a file without puzzles.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            code: wrong_length
            detail: row 4 has 8 cells; a row needs 9
            request_id: 3f2a9c41d07b6e58
            status: 422
            title: Unprocessable Entity
            type: about:blank
    Busy:
      description: Too many batches, or a full queue. See `Retry-After`.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            code: queue_full
            detail: too much work is waiting; try again shortly
            request_id: 3f2a9c41d07b6e58
            status: 429
            title: Too Many Requests
            type: about:blank
    Internal:
      description: The service's own fault.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            code: internal
            detail: the service failed; its log has the cause
            request_id: 3f2a9c41d07b6e58
            status: 500
            title: Internal Server Error
            type: about:blank
    Unavailable:
      description: No spool room, or shutting down. See `Retry-After`.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            code: shutting_down
            detail: the server is shutting down; try again
            request_id: 3f2a9c41d07b6e58
            status: 503
            title: Service Unavailable
            type: about:blank
  schemas:
    Analysis:
      description: What is proved of a puzzle. Whatever the work limit left open is left out, with a warning.
      properties:
        canonical:
          $ref: '#/components/schemas/Board'
          description: 'For a classic board: the least of its rearrangements, the same in every release.'
        conflicts:
          description: The rules that an `invalid` board breaks.
          items:
            $ref: '#/components/schemas/Conflict'
          type: array
        minimal:
          description: 'For a `unique` puzzle: whether it needs every one of its clues.'
          type: boolean
        redundant_clues:
          description: The clues without which it is still `unique`. That holds for each alone, not for two at once.
          items:
            $ref: '#/components/schemas/Cell'
          type: array
        status:
          $ref: '#/components/schemas/Status'
          description: As from solving it.
        true_candidates:
          description: For each cell in reading order, the digits that some solution has there.
          items:
            type: string
          type: array
        warnings:
          description: What was not applied or not given.
          items:
            $ref: '#/components/schemas/Warning'
          type: array
      required:
      - status
      type: object
    AnalyzeRequest:
      additionalProperties: false
      description: A puzzle to analyze.
      not:
        anyOf:
        - not:
            anyOf:
            - required:
              - board
            - required:
              - size
            - required:
              - box
            - required:
              - regions
            - required:
              - candidates
            - required:
              - rules
            - required:
              - variant
            - required:
              - symbols
            - required:
              - cages
            - required:
              - constraints
        - not:
            anyOf:
            - required:
              - board
            - required:
              - regions
            - required:
              - candidates
          properties:
            size:
              const: auto
          required:
          - size
      properties:
        board:
          $ref: '#/components/schemas/BoardInput'
          description: The puzzle, of any size and rules.
        box:
          description: A box's rows and columns. By default the most nearly square that is no taller than wide.
          items:
            type: integer
          maxItems: 2
          minItems: 2
          type: array
        cages:
          description: A killer's cages, each with `cells` and `sum`. A cell is `r1c2`, a row and a column, or a place in reading order. They are applied if it is clear whether they count from 0 or from 1.
          items:
            additionalProperties: true
            type: object
          type: array
        candidates:
          anyOf:
          - type: string
          - items:
              anyOf:
              - type: string
              - type: integer
              - items:
                  type: integer
                type: array
              - type: 'null'
            type: array
          - items:
              items:
                anyOf:
                - type: string
                - type: integer
                - items:
                    type: integer
                  type: array
                - type: 'null'
              type: array
            type: array
          description: 'The digits that each cell may hold: for each cell, flat or in rows, a string, a list of numbers or `null` for any; or pencil marks as text. With `givens`, and on /hint, they are the player''s marks.'
        constraints:
          anyOf:
          - type: string
          - items: {}
            type: array
          - additionalProperties: true
            type: object
          description: Rules in another program's form, or their names. They are never applied.
        ignore_unknown_rules:
          description: Answer without the rules that can't be applied. Otherwise a puzzle that states one, and is not unique without it, is refused with `bad_rule`.
          type: boolean
        regions:
          anyOf:
          - type: string
          - items:
              anyOf:
              - type: string
              - type: integer
            type: array
          - items:
              items:
                anyOf:
                - type: string
                - type: integer
              type: array
            type: array
          description: 'In place of boxes: a label for each cell, or `none` for a Latin square.'
        rules:
          description: Rules beside those of rows, columns and regions.
          items:
            $ref: '#/components/schemas/Rule'
          maxItems: 2000
          type: array
        size:
          anyOf:
          - maximum: 25
            minimum: 4
            type: integer
          - enum:
            - auto
            type: string
          description: How many cells a row has; 9 by default. `auto` takes it from the board.
        symbols:
          description: 'The character of each digit, in order: as many different letters or digits as the size, in any script.'
          maxLength: 25
          minLength: 4
          pattern: ^[^\x00-\x2f\x3a-\x40\x5b-\x60\x7b-\x7f]*$
          type: string
        variant:
          description: Rules that have no fields, with commas between them, such as `diagonal,anti_king`.
          type: string
      type: object
    Board:
      description: 81 cells in reading order, with `.` for a blank.
      pattern: ^[1-9.]{81}$
      type: string
    BoardInput:
      anyOf:
      - type: string
      - items:
          items:
            anyOf:
            - type: integer
            - type: string
            - type: 'null'
          type: array
        maxItems: 25
        minItems: 4
        type: array
      - items:
          anyOf:
          - type: integer
          - type: string
          - type: 'null'
        maxItems: 625
        minItems: 4
        type: array
      - $ref: '#/components/schemas/PuzzleInput'
      - additionalProperties: true
        properties:
          grid:
            items: {}
            type: array
        required:
        - grid
        type: object
      - additionalProperties: true
        properties:
          formatVersion:
            type: string
        required:
        - formatVersion
        type: object
      description: A string of 81 cells or of nine lines; or an array of nine row strings, of nine arrays of nine cells, or of 81 cells; or the same at another `size`. A blank is one of `.0_-xX*` or a space, and in an array also `-1`, `null` or `""`. Also pencil marks as text, a JSudoku killer, the link or JSON of f-puzzles or SudokuMaker, or a puzzle as /generate gives it.
    Cell:
      description: A place on the board, counted from 1.
      properties:
        col:
          description: From the left, from 1.
          format: int32
          maximum: 25
          minimum: 1
          type: integer
        row:
          description: From the top, from 1.
          format: int32
          maximum: 25
          minimum: 1
          type: integer
      required:
      - row
      - col
      type: object
    CellCoding:
      description: How an array's numbers stand for cells, where that is not 0 to 9.
      enum:
      - 1-10
      type: string
    CellDigit:
      description: A digit in a cell.
      properties:
        col:
          description: From the left, from 1.
          format: int32
          maximum: 25
          minimum: 1
          type: integer
        digit:
          description: From 1.
          format: int32
          maximum: 25
          minimum: 1
          type: integer
        row:
          description: From the top, from 1.
          format: int32
          maximum: 25
          minimum: 1
          type: integer
      required:
      - row
      - col
      - digit
      type: object
    CellInput:
      anyOf:
      - pattern: ^[rR][0-9]+[cC][0-9]+$
        type: string
      - $ref: '#/components/schemas/Cell'
      description: A cell, such as `r1c2`.
    Change:
      description: One cell of a repair.
      properties:
        col:
          description: From the left, from 1.
          format: int32
          maximum: 9
          minimum: 1
          type: integer
        from:
          description: What the cell holds; 0 is a blank.
          format: int32
          maximum: 9
          minimum: 0
          type: integer
        row:
          description: From the top, from 1.
          format: int32
          maximum: 9
          minimum: 1
          type: integer
        to:
          description: What it should hold; 0 is a blank.
          format: int32
          maximum: 9
          minimum: 0
          type: integer
      required:
      - row
      - col
      - from
      - to
      type: object
    Check:
      description: Whether the file's solution is a complete, rule-abiding grid that keeps the clues.
      enum:
      - correct
      - wrong
      type: string
    Choices:
      description: An option that would settle a fault, and the values that it may take.
      properties:
        option:
          example: puzzle_column
          type: string
        values:
          description: Each can be sent as it is.
          items:
            type: string
          type: array
      required:
      - option
      - values
      type: object
    Compression:
      description: How the file was packed.
      enum:
      - gzip
      - zstd
      type: string
    Conflict:
      description: A digit that stands more than once in a row, column or box, or a broken rule.
      properties:
        cells:
          description: Every cell of the unit that holds the digit, or the cells that break the rule.
          items:
            $ref: '#/components/schemas/Cell'
          type: array
        detail:
          description: How the rule is broken.
          type: string
        digit:
          description: The digit that repeats. A rule has none.
          format: int32
          maximum: 25
          minimum: 1
          type: integer
        index:
          description: Which row, column, box or rule, from 1. Boxes are numbered in reading order.
          minimum: 1
          type: integer
        unit:
          $ref: '#/components/schemas/ConflictUnit'
          description: What it is in.
      required:
      - unit
      - index
      - cells
      type: object
    ConflictUnit:
      description: What a conflict is in. A region counts as a `box`.
      enum:
      - row
      - column
      - box
      - rule
      - candidates
      type: string
    Difficulty:
      description: A board that is not `unique` gets its status alone, unless it is a `draft` with several solutions.
      properties:
        candidates:
          description: For a draft, the marks with which logic ends, one string for each cell.
          items:
            type: string
          type: array
        level:
          $ref: '#/components/schemas/Level'
          description: That of its hardest step.
        lower_bound:
          description: True if a step was trial and error, or the work on a draft ran out, so that the puzzle is at least this hard.
          type: boolean
        rating:
          description: |-
            The hardest step's: an estimate on Sukaku Explainer's revised scale. 0 for a board with no blanks.
            Only a classic puzzle has one.
          example: 2.3
          format: double
          minimum: 0
          type: number
        status:
          $ref: '#/components/schemas/Status'
          description: How many solutions the puzzle has.
        steps:
          description: Every step, if asked for.
          items:
            $ref: '#/components/schemas/Step'
          type: array
        techniques:
          additionalProperties:
            format: int32
            minimum: 0
            type: integer
          description: How many steps use each technique, by its name.
          propertyNames:
            type: string
          type: object
        warnings:
          description: What was not applied or not given, such as a link's rules in words.
          items:
            $ref: '#/components/schemas/Warning'
          type: array
      required:
      - status
      type: object
    Encoding:
      description: The character encoding.
      enum:
      - utf-8
      - utf-16le
      - utf-16be
      - windows-1252
      type: string
    Fault:
      description: A fault that ends a batch, where a bad row only spoils its own line.
      properties:
        choices:
          $ref: '#/components/schemas/Choices'
          description: What the caller may choose among, where a choice would settle it.
        code:
          description: A stable name for the cause. New ones may be added.
          type: string
        detail:
          description: What is wrong and where. The wording may change.
          type: string
      required:
      - code
      - detail
      type: object
    File:
      description: A puzzle file.
      format: binary
      type: string
    FileForm:
      properties:
        file:
          description: A puzzle file.
          format: binary
          type: string
      required:
      - file
      type: object
    FileType:
      description: The type of a file that is not text.
      enum:
      - parquet
      - arrow
      - npy
      - npz
      - xlsx
      - xls
      - ods
      - zip
      type: string
    GenerateRequest:
      additionalProperties: false
      description: Which puzzles to make.
      not:
        anyOf:
        - properties:
            count:
              minimum: 101
              type: integer
            size:
              enum:
              - 12
              - 16
          required:
          - count
          - size
        - properties:
            clues:
              minimum: 16
              type: integer
            size:
              const: 4
          required:
          - clues
          - size
        - properties:
            clues:
              minimum: 36
              type: integer
            size:
              const: 6
          required:
          - clues
          - size
        - properties:
            clues:
              minimum: 64
              type: integer
            size:
              const: 8
          required:
          - clues
          - size
        - properties:
            clues:
              minimum: 81
              type: integer
            size:
              const: 9
          required:
          - clues
          - size
        - properties:
            clues:
              minimum: 144
              type: integer
            size:
              const: 12
          required:
          - clues
          - size
        - properties:
            clues:
              minimum: 256
              type: integer
            size:
              const: 16
          required:
          - clues
          - size
        - properties:
            size:
              enum:
              - 6
              - 8
              - 12
            variant:
              const: windoku
          required:
          - size
          - variant
        - properties:
            size:
              enum:
              - 4
            variant:
              const: anti_king
          required:
          - size
          - variant
        - allOf:
          - anyOf:
            - properties:
                size:
                  enum:
                  - 4
                  - 6
                  - 8
                  - 12
                  - 16
              required:
              - size
            - properties:
                variant:
                  type: string
              required:
              - variant
          - anyOf:
            - properties:
                rating:
                  type:
                  - number
                  - string
              required:
              - rating
            - properties:
                technique:
                  type:
                  - number
                  - string
              required:
              - technique
        - allOf:
          - not:
              anyOf:
              - properties:
                  size:
                    enum:
                    - 4
                    - 6
                    - 8
                    - 12
                    - 16
                required:
                - size
              - properties:
                  variant:
                    type: string
                required:
                - variant
          - anyOf:
            - properties:
                clues:
                  maximum: 16
                  type: integer
              required:
              - clues
            - properties:
                clues:
                  minimum: 81
                  type: integer
              required:
              - clues
        - not:
            properties:
              size:
                type: integer
            required:
            - size
          properties:
            clues:
              minimum: 81
              type: integer
          required:
          - clues
      properties:
        clues:
          anyOf:
          - maximum: 255
            minimum: 0
            type: integer
          - pattern: ^[0-9]{1,3}(-[0-9]{1,3})?$
            type: string
          - type: 'null'
          description: 'How many clues a puzzle has: a number, or a range such as `25-30`, with the lesser first. A classic puzzle has from 17 to 80, and any other at least one blank. Without it, as few as its level allows.'
        count:
          description: |-
            How many puzzles to make; 1 by default. Classic ones are all different. Above size 9, at
            most 100.
          format: int64
          maximum: 1000
          minimum: 1
          type:
          - integer
          - 'null'
        level:
          oneOf:
          - $ref: '#/components/schemas/Level'
            description: Without one, each puzzle is as hard as it happens to come out.
          - type: 'null'
        rating:
          anyOf:
          - minimum: 0
            type: number
          - pattern: ^[0-9]+(\.[0-9]+)?(-[0-9]+(\.[0-9]+)?)?$
            type: string
          - type: 'null'
          description: 'A classic puzzle''s rating: a number, or a range such as `2.5-3.4`, with the lesser first.'
        seed:
          anyOf:
          - maximum: 9007199254740991
            minimum: 0
            type: integer
          - minLength: 1
            type: string
          - type: 'null'
          description: A number, or a text such as a date. The same seed and options give the same puzzles within one release.
        size:
          description: How many cells a row has; 9 by default.
          enum:
          - 4
          - 6
          - 8
          - 9
          - 12
          - 16
          - null
          type:
          - integer
          - 'null'
        symmetry:
          oneOf:
          - $ref: '#/components/schemas/Symmetry'
            description: The pattern of the clues, cages and jigsaw regions.
          - type: 'null'
        technique:
          anyOf:
          - enum:
            - full_house
            - hidden_single
            - direct_pointing
            - direct_hidden_pair
            - naked_single
            - direct_hidden_triple
            - pointing
            - claiming
            - naked_pair
            - x_wing
            - hidden_pair
            - naked_triple
            - swordfish
            - hidden_triple
            - skyscraper
            - two_string_kite
            - turbot_fish
            - xy_wing
            - grouped_turbot_fish
            - xyz_wing
            - unique_rectangle
            - unique_loop
            - naked_quad
            - jellyfish
            - hidden_quad
            - x_chain
            - wxyz_wing
            - bivalue_universal_grave
            - vwxyz_wing
            - xy_cycle
            - cycle
            - w_wing
            - chain
            - nishio
            - cell_forcing_chains
            - unit_forcing_chains
            - dynamic_forcing_chain
            - trial_and_error
            - rule
            - rest_of_sum
            - digit_sets
            - forced_digit
            - locked_digit
            - confined_digit
            - leftover_cell
            - leftover_cells
            - supposition
            type: string
          - type: 'null'
          description: A technique that the way to a classic puzzle's solution must use, such as `x_wing`.
        variant:
          oneOf:
          - $ref: '#/components/schemas/Variant'
            description: A jigsaw gets new regions each time, and a killer new cages.
          - type: 'null'
      type: object
    Generated:
      description: New puzzles.
      properties:
        puzzles:
          description: As many as were asked for.
          items:
            $ref: '#/components/schemas/GeneratedPuzzle'
          maxItems: 1000
          minItems: 1
          type: array
        seed:
          description: The seed that was asked for, the number that its text stands for, or else a random one.
          format: int64
          maximum: 9007199254740991
          minimum: 0
          type: integer
      required:
      - seed
      - puzzles
      type: object
    GeneratedPuzzle:
      description: A puzzle with exactly one solution.
      properties:
        clues:
          description: How many cells are given. A killer up to 9×9 has none, unless some are asked for.
          maximum: 256
          minimum: 0
          type: integer
        level:
          $ref: '#/components/schemas/Level'
          description: That of its hardest step.
        puzzle:
          anyOf:
          - pattern: ^[1-9.]{81}$
            type: string
          - $ref: '#/components/schemas/PuzzleObject'
        rating:
          description: A classic puzzle's rating, as from `/rate`.
          example: 2.3
          format: double
          minimum: 1
          type: number
        solution:
          $ref: '#/components/schemas/Grid'
          description: Its only solution.
      required:
      - puzzle
      - solution
      - clues
      - level
      type: object
    Grades:
      description: The grades of a file's readable rows.
      properties:
        cell_accuracy:
          description: The mean of the rows' `cell_accuracy`.
          format: double
          type: number
        correct:
          format: int64
          minimum: 0
          type: integer
        wrong:
          format: int64
          minimum: 0
          type: integer
      required:
      - correct
      - wrong
      - cell_accuracy
      type: object
    Grid:
      description: 'The cells in reading order, with `.` for a blank: 81 of them, unless the puzzle has another size. Digits above 9 are in the caller''s symbols, or else `A`, `B`…'
      maxLength: 625
      minLength: 16
      type: string
    Health:
      properties:
        status:
          description: Always `ok`.
          type: string
      required:
      - status
      type: object
    Hint:
      description: |-
        Has `mistakes`, or else `steps` and `candidates`. A puzzle that is not `unique` gets its status
        alone, unless it is a `draft` with several solutions.
      properties:
        candidates:
          description: The marks after the steps, one string for each cell. A filled cell has its digit.
          items:
            type: string
          type: array
        mistakes:
          description: The cells with a wrong digit, with a clue erased, or with marks that lack the right digit.
          items:
            $ref: '#/components/schemas/Cell'
          type: array
        status:
          $ref: '#/components/schemas/Status'
          description: That of `givens`, or of the board if there are none, or if its digits leave a draft no solution.
        steps:
          description: |-
            The last step places a digit, and any before it eliminate candidates that it needs gone.
            Empty for a board with no blanks. If logic gives a draft no digit, these are the
            eliminations that it does give.
          items:
            $ref: '#/components/schemas/Step'
          type: array
        warnings:
          description: What was not applied or not given, such as a link's rules in words.
          items:
            $ref: '#/components/schemas/Warning'
          type: array
      required:
      - status
      type: object
    HintRequest:
      additionalProperties: false
      not:
        anyOf:
        - not:
            anyOf:
            - required:
              - board
            - required:
              - size
            - required:
              - box
            - required:
              - regions
            - required:
              - candidates
            - required:
              - rules
            - required:
              - variant
            - required:
              - symbols
            - required:
              - cages
            - required:
              - constraints
        - not:
            anyOf:
            - required:
              - board
            - required:
              - regions
            - required:
              - candidates
          properties:
            size:
              const: auto
          required:
          - size
      properties:
        board:
          $ref: '#/components/schemas/BoardInput'
          description: The puzzle, or a game in progress. With `givens`, mistakes are found.
        box:
          description: A box's rows and columns. By default the most nearly square that is no taller than wide.
          items:
            type: integer
          maxItems: 2
          minItems: 2
          type: array
        cages:
          description: A killer's cages, each with `cells` and `sum`. A cell is `r1c2`, a row and a column, or a place in reading order. They are applied if it is clear whether they count from 0 or from 1.
          items:
            additionalProperties: true
            type: object
          type: array
        candidates:
          anyOf:
          - type: string
          - items:
              anyOf:
              - type: string
              - type: integer
              - items:
                  type: integer
                type: array
              - type: 'null'
            type: array
          - items:
              items:
                anyOf:
                - type: string
                - type: integer
                - items:
                    type: integer
                  type: array
                - type: 'null'
              type: array
            type: array
          description: 'The digits that each cell may hold: for each cell, flat or in rows, a string, a list of numbers or `null` for any; or pencil marks as text. With `givens`, and on /hint, they are the player''s marks.'
        constraints:
          anyOf:
          - type: string
          - items: {}
            type: array
          - additionalProperties: true
            type: object
          description: Rules in another program's form, or their names. They are never applied.
        draft:
          description: Give a puzzle with several solutions the steps that hold in all of them.
          type:
          - boolean
          - 'null'
        givens:
          description: The puzzle that the player began from.
          oneOf:
          - $ref: '#/components/schemas/BoardInput'
          - type: 'null'
        ignore_unknown_rules:
          description: Answer without the rules that can't be applied. Otherwise a puzzle that states one, and is not unique without it, is refused with `bad_rule`.
          type: boolean
        regions:
          anyOf:
          - type: string
          - items:
              anyOf:
              - type: string
              - type: integer
            type: array
          - items:
              items:
                anyOf:
                - type: string
                - type: integer
              type: array
            type: array
          description: 'In place of boxes: a label for each cell, or `none` for a Latin square.'
        rules:
          description: Rules beside those of rows, columns and regions.
          items:
            $ref: '#/components/schemas/Rule'
          maxItems: 2000
          type: array
        size:
          anyOf:
          - maximum: 25
            minimum: 4
            type: integer
          - enum:
            - auto
            type: string
          description: How many cells a row has; 9 by default. `auto` takes it from the board.
        symbols:
          description: 'The character of each digit, in order: as many different letters or digits as the size, in any script.'
          maxLength: 25
          minLength: 4
          pattern: ^[^\x00-\x2f\x3a-\x40\x5b-\x60\x7b-\x7f]*$
          type: string
        variant:
          description: Rules that have no fields, with commas between them, such as `diagonal,anti_king`.
          type: string
      type: object
    Layout:
      description: How the puzzles are arranged.
      enum:
      - list
      - table
      - grids
      - json
      - json_lines
      type: string
    Level:
      description: '`easy` is a rating under 1.5, `medium` under 2.5, `hard` under 5.0, and `diabolical` the rest.'
      enum:
      - easy
      - medium
      - hard
      - diabolical
      type: string
    Link:
      description: One link of a chain. Each end is one candidate, or a group that acts as one.
      properties:
        from:
          description: The candidates that the link starts from.
          items:
            $ref: '#/components/schemas/CellDigit'
          type: array
        strong:
          description: |-
            Strong: if all of `from` are false, one of `to` is true. Weak: if one of `from` is true,
            all of `to` are false.
          type: boolean
        to:
          description: The candidates that it leads to.
          items:
            $ref: '#/components/schemas/CellDigit'
          type: array
      required:
      - from
      - to
      - strong
      type: object
    Links:
      description: Addresses that hold a whole puzzle.
      properties:
        fpuzzles:
          description: Opens it to edit.
          type: string
        status:
          $ref: '#/components/schemas/Status'
          description: The links hold the solution only if this is `unique`.
        sudokupad:
          description: Opens it to play.
          type: string
        warnings:
          description: The rules that the links only draw and describe, and those that they lack.
          items:
            $ref: '#/components/schemas/Warning'
          type: array
      required:
      - sudokupad
      - fpuzzles
      - status
      type: object
    Maps:
      description: Where the maps of a jigsaw's regions stand, in a file that has them among its puzzles.
      enum:
      - before
      - after
      type: string
    Move:
      description: One move of a supposition. The last places and eliminates nothing.
      properties:
        cells:
          description: The cells that it is seen in.
          items:
            $ref: '#/components/schemas/Cell'
          type: array
        eliminations:
          description: The candidates that it would rule out, of those that later moves need gone.
          items:
            $ref: '#/components/schemas/CellDigit'
          type: array
        explanation:
          description: Its part of the step's explanation.
          type: string
        placements:
          description: The digit that it would place.
          items:
            $ref: '#/components/schemas/CellDigit'
          type: array
      required:
      - explanation
      - cells
      - placements
      - eliminations
      type: object
    Notice:
      description: A line that is no row.
      oneOf:
      - description: The last line of a whole answer.
        properties:
          summary:
            $ref: '#/components/schemas/Summary'
            description: The last line of a whole answer.
        required:
        - summary
        type: object
      - description: Sent after a silence, to keep the connection open.
        properties:
          progress:
            $ref: '#/components/schemas/Summary'
            description: Sent after a silence, to keep the connection open.
        required:
        - progress
        type: object
      - description: The last line of an answer that could not be finished.
        properties:
          aborted:
            $ref: '#/components/schemas/Fault'
            description: The last line of an answer that could not be finished.
        required:
        - aborted
        type: object
    Problem:
      allOf:
      - $ref: '#/components/schemas/Fault'
      - properties:
          request_id:
            description: As in the `X-Request-Id` header and the log.
            type: string
          status:
            format: int32
            minimum: 0
            type: integer
          title:
            description: The status's name.
            type: string
          type:
            description: Always `about:blank`; `code` tells the problems apart.
            type: string
        required:
        - type
        - title
        - status
        - request_id
        type: object
      description: Why a request got no answer (RFC 9457).
    PuzzleInput:
      description: A board with its terms.
      properties:
        board:
          anyOf:
          - type: string
          - items:
              items:
                anyOf:
                - type: integer
                - type: string
                - type: 'null'
              type: array
            maxItems: 25
            minItems: 4
            type: array
          - items:
              anyOf:
              - type: integer
              - type: string
              - type: 'null'
            maxItems: 625
            minItems: 4
            type: array
        box:
          description: A box's rows and columns. By default the most nearly square that is no taller than wide.
          items:
            type: integer
          maxItems: 2
          minItems: 2
          type: array
        cages:
          description: A killer's cages, each with `cells` and `sum`. A cell is `r1c2`, a row and a column, or a place in reading order. They are applied if it is clear whether they count from 0 or from 1.
          items:
            additionalProperties: true
            type: object
          type: array
        candidates:
          anyOf:
          - type: string
          - items:
              anyOf:
              - type: string
              - type: integer
              - items:
                  type: integer
                type: array
              - type: 'null'
            type: array
          - items:
              items:
                anyOf:
                - type: string
                - type: integer
                - items:
                    type: integer
                  type: array
                - type: 'null'
              type: array
            type: array
          description: 'The digits that each cell may hold: for each cell, flat or in rows, a string, a list of numbers or `null` for any; or pencil marks as text. With `givens`, and on /hint, they are the player''s marks.'
        constraints:
          anyOf:
          - type: string
          - items: {}
            type: array
          - additionalProperties: true
            type: object
          description: Rules in another program's form, or their names. They are never applied.
        ignore_unknown_rules:
          description: Answer without the rules that can't be applied. Otherwise a puzzle that states one, and is not unique without it, is refused with `bad_rule`.
          type: boolean
        regions:
          anyOf:
          - type: string
          - items:
              anyOf:
              - type: string
              - type: integer
            type: array
          - items:
              items:
                anyOf:
                - type: string
                - type: integer
              type: array
            type: array
          description: 'In place of boxes: a label for each cell, or `none` for a Latin square.'
        rules:
          description: Rules beside those of rows, columns and regions.
          items:
            $ref: '#/components/schemas/Rule'
          maxItems: 2000
          type: array
        size:
          anyOf:
          - maximum: 25
            minimum: 4
            type: integer
          - enum:
            - auto
            type: string
          description: How many cells a row has; 9 by default. `auto` takes it from the board.
        symbols:
          description: 'The character of each digit, in order: as many different letters or digits as the size, in any script.'
          maxLength: 25
          minLength: 4
          pattern: ^[^\x00-\x2f\x3a-\x40\x5b-\x60\x7b-\x7f]*$
          type: string
        variant:
          description: Rules that have no fields, with commas between them, such as `diagonal,anti_king`.
          type: string
      type: object
    PuzzleObject:
      description: A puzzle of any size and rules. Every route that takes a board takes it as it is, as the whole body or as `board`. `constraints` names its rules that are not applied.
      properties:
        board:
          type: string
        box:
          description: A box's rows and columns. By default the most nearly square that is no taller than wide.
          items:
            type: integer
          maxItems: 2
          minItems: 2
          type: array
        candidates:
          items:
            items:
              type: integer
            type: array
          type: array
        constraints:
          items:
            type: string
          type: array
        regions:
          type: string
        rules:
          description: Rules beside those of rows, columns and regions.
          items:
            $ref: '#/components/schemas/Rule'
          maxItems: 2000
          type: array
        size:
          type: integer
      required:
      - size
      - board
      type: object
    RateRequest:
      additionalProperties: false
      not:
        anyOf:
        - not:
            anyOf:
            - required:
              - board
            - required:
              - size
            - required:
              - box
            - required:
              - regions
            - required:
              - candidates
            - required:
              - rules
            - required:
              - variant
            - required:
              - symbols
            - required:
              - cages
            - required:
              - constraints
        - not:
            anyOf:
            - required:
              - board
            - required:
              - regions
            - required:
              - candidates
          properties:
            size:
              const: auto
          required:
          - size
      properties:
        board:
          $ref: '#/components/schemas/BoardInput'
          description: The puzzle. With `givens`, those are rated in the board's place.
        box:
          description: A box's rows and columns. By default the most nearly square that is no taller than wide.
          items:
            type: integer
          maxItems: 2
          minItems: 2
          type: array
        cages:
          description: A killer's cages, each with `cells` and `sum`. A cell is `r1c2`, a row and a column, or a place in reading order. They are applied if it is clear whether they count from 0 or from 1.
          items:
            additionalProperties: true
            type: object
          type: array
        candidates:
          anyOf:
          - type: string
          - items:
              anyOf:
              - type: string
              - type: integer
              - items:
                  type: integer
                type: array
              - type: 'null'
            type: array
          - items:
              items:
                anyOf:
                - type: string
                - type: integer
                - items:
                    type: integer
                  type: array
                - type: 'null'
              type: array
            type: array
          description: 'The digits that each cell may hold: for each cell, flat or in rows, a string, a list of numbers or `null` for any; or pencil marks as text. With `givens`, and on /hint, they are the player''s marks.'
        constraints:
          anyOf:
          - type: string
          - items: {}
            type: array
          - additionalProperties: true
            type: object
          description: Rules in another program's form, or their names. They are never applied.
        draft:
          description: Rate a puzzle with several solutions by the steps that hold in all of them.
          type:
          - boolean
          - 'null'
        givens:
          description: The puzzle that the player began from.
          oneOf:
          - $ref: '#/components/schemas/BoardInput'
          - type: 'null'
        ignore_unknown_rules:
          description: Answer without the rules that can't be applied. Otherwise a puzzle that states one, and is not unique without it, is refused with `bad_rule`.
          type: boolean
        regions:
          anyOf:
          - type: string
          - items:
              anyOf:
              - type: string
              - type: integer
            type: array
          - items:
              items:
                anyOf:
                - type: string
                - type: integer
              type: array
            type: array
          description: 'In place of boxes: a label for each cell, or `none` for a Latin square.'
        rules:
          description: Rules beside those of rows, columns and regions.
          items:
            $ref: '#/components/schemas/Rule'
          maxItems: 2000
          type: array
        size:
          anyOf:
          - maximum: 25
            minimum: 4
            type: integer
          - enum:
            - auto
            type: string
          description: How many cells a row has; 9 by default. `auto` takes it from the board.
        steps:
          description: Also give every step of the way to the solution.
          type:
          - boolean
          - 'null'
        symbols:
          description: 'The character of each digit, in order: as many different letters or digits as the size, in any script.'
          maxLength: 25
          minLength: 4
          pattern: ^[^\x00-\x2f\x3a-\x40\x5b-\x60\x7b-\x7f]*$
          type: string
        variant:
          description: Rules that have no fields, with commas between them, such as `diagonal,anti_king`.
          type: string
      type: object
    ReadError:
      description: Why a board or a row could not be read.
      properties:
        code:
          description: A stable name for the cause.
          type: string
        detail:
          description: What is wrong and where. The wording may change.
          type: string
      required:
      - code
      - detail
      type: object
    Reading:
      description: How the file was read.
      properties:
        box:
          description: A box's rows and columns, where the boards showed that they are not the usual ones.
          items:
            minimum: 0
            type: integer
          type: array
        cells:
          $ref: '#/components/schemas/CellCoding'
        columns:
          description: The other columns, which pass through in `fields`.
          items:
            type: string
          type: array
        compression:
          $ref: '#/components/schemas/Compression'
        encoding:
          $ref: '#/components/schemas/Encoding'
        file_type:
          $ref: '#/components/schemas/FileType'
          description: For a file that is not text. Of a file in an archive, its own type if it has one.
        header_line:
          description: The line that names the columns.
          format: int64
          minimum: 0
          type: integer
        layout:
          $ref: '#/components/schemas/Layout'
        lines_skipped:
          description: 'Lines that hold no puzzle: titles, comments, blank lines and repeats of the header.'
          format: int64
          minimum: 0
          type: integer
        maps:
          $ref: '#/components/schemas/Maps'
        member:
          description: The member of the archive that was read.
          type: string
        members_skipped:
          description: The first few JSON members, arrays, sheets or members of an archive that were not read.
          items:
            type: string
          type: array
        prediction_column:
          type: string
        puzzle_column:
          type: string
        regions_column:
          description: The column that was found to hold a jigsaw's maps.
          type: string
        separator:
          description: What stands between a table's columns. A space means any run of spaces and tabs.
          type: string
        sheet:
          description: The sheet of the workbook that was read.
          type: string
        size:
          description: How many cells a row of each board has, unless all are classic or they differ.
          minimum: 0
          type: integer
        solution_column:
          type: string
        solutions_follow:
          description: Present if a full grid that follows a puzzle is taken for its solution, right or wrong.
          type: boolean
      required:
      - columns
      - lines_skipped
      - encoding
      type: object
    RenderRequest:
      additionalProperties: false
      description: What to draw.
      not:
        anyOf:
        - not:
            anyOf:
            - required:
              - board
            - required:
              - size
            - required:
              - box
            - required:
              - regions
            - required:
              - candidates
            - required:
              - rules
            - required:
              - variant
            - required:
              - symbols
            - required:
              - cages
            - required:
              - constraints
        - not:
            anyOf:
            - required:
              - board
            - required:
              - regions
            - required:
              - candidates
          properties:
            size:
              const: auto
          required:
          - size
      properties:
        board:
          $ref: '#/components/schemas/BoardInput'
          description: The puzzle, or a game in progress. Digits that are not `givens` get another colour.
        box:
          description: A box's rows and columns. By default the most nearly square that is no taller than wide.
          items:
            type: integer
          maxItems: 2
          minItems: 2
          type: array
        cages:
          description: A killer's cages, each with `cells` and `sum`. A cell is `r1c2`, a row and a column, or a place in reading order. They are applied if it is clear whether they count from 0 or from 1.
          items:
            additionalProperties: true
            type: object
          type: array
        candidates:
          anyOf:
          - type: string
          - items:
              anyOf:
              - type: string
              - type: integer
              - items:
                  type: integer
                type: array
              - type: 'null'
            type: array
          - items:
              items:
                anyOf:
                - type: string
                - type: integer
                - items:
                    type: integer
                  type: array
                - type: 'null'
              type: array
            type: array
          description: 'The digits that each cell may hold: for each cell, flat or in rows, a string, a list of numbers or `null` for any; or pencil marks as text. With `givens`, and on /hint, they are the player''s marks.'
        caption:
          description: Explain the rules under the board, as by default. The picture's `desc` always does.
          type:
          - boolean
          - 'null'
        constraints:
          anyOf:
          - type: string
          - items: {}
            type: array
          - additionalProperties: true
            type: object
          description: Rules in another program's form, or their names. They are never applied.
        givens:
          description: The puzzle that the player began from.
          oneOf:
          - $ref: '#/components/schemas/BoardInput'
          - type: 'null'
        ignore_unknown_rules:
          description: Answer without the rules that can't be applied. Otherwise a puzzle that states one, and is not unique without it, is refused with `bad_rule`.
          type: boolean
        marks:
          description: Pencil in the candidates that the board's digits leave.
          type:
          - boolean
          - 'null'
        regions:
          anyOf:
          - type: string
          - items:
              anyOf:
              - type: string
              - type: integer
            type: array
          - items:
              items:
                anyOf:
                - type: string
                - type: integer
              type: array
            type: array
          description: 'In place of boxes: a label for each cell, or `none` for a Latin square.'
        rules:
          description: Rules beside those of rows, columns and regions.
          items:
            $ref: '#/components/schemas/Rule'
          maxItems: 2000
          type: array
        size:
          anyOf:
          - maximum: 25
            minimum: 4
            type: integer
          - enum:
            - auto
            type: string
          description: How many cells a row has; 9 by default. `auto` takes it from the board.
        solution:
          description: Fill in the solution. If there is not exactly one, the picture says so instead.
          type:
          - boolean
          - 'null'
        style:
          oneOf:
          - $ref: '#/components/schemas/Style'
            description: '`screen` by default.'
          - type: 'null'
        symbols:
          description: 'The character of each digit, in order: as many different letters or digits as the size, in any script.'
          maxLength: 25
          minLength: 4
          pattern: ^[^\x00-\x2f\x3a-\x40\x5b-\x60\x7b-\x7f]*$
          type: string
        title:
          description: Words to write above the board.
          maxLength: 200
          type:
          - string
          - 'null'
        variant:
          description: Rules that have no fields, with commas between them, such as `diagonal,anti_king`.
          type: string
      type: object
    Repair:
      description: Changes after which the board can be solved.
      properties:
        board:
          $ref: '#/components/schemas/Board'
          description: The board after them.
        changes:
          description: In reading order.
          items:
            $ref: '#/components/schemas/Change'
          maxItems: 81
          minItems: 1
          type: array
        status:
          $ref: '#/components/schemas/Status'
          description: That board's status.
      required:
      - changes
      - board
      - status
      type: object
    RepairRequest:
      additionalProperties: false
      not:
        anyOf:
        - not:
            anyOf:
            - required:
              - board
            - required:
              - size
            - required:
              - box
            - required:
              - regions
            - required:
              - candidates
            - required:
              - rules
            - required:
              - variant
            - required:
              - symbols
            - required:
              - cages
            - required:
              - constraints
        - not:
            anyOf:
            - required:
              - board
            - required:
              - regions
            - required:
              - candidates
          properties:
            size:
              const: auto
          required:
          - size
      properties:
        board:
          $ref: '#/components/schemas/BoardInput'
          description: A classic board. Every repair keeps the clues of `givens`.
        box:
          description: A box's rows and columns. By default the most nearly square that is no taller than wide.
          items:
            type: integer
          maxItems: 2
          minItems: 2
          type: array
        cages:
          description: A killer's cages, each with `cells` and `sum`. A cell is `r1c2`, a row and a column, or a place in reading order. They are applied if it is clear whether they count from 0 or from 1.
          items:
            additionalProperties: true
            type: object
          type: array
        candidates:
          anyOf:
          - type: string
          - items:
              anyOf:
              - type: string
              - type: integer
              - items:
                  type: integer
                type: array
              - type: 'null'
            type: array
          - items:
              items:
                anyOf:
                - type: string
                - type: integer
                - items:
                    type: integer
                  type: array
                - type: 'null'
              type: array
            type: array
          description: 'The digits that each cell may hold: for each cell, flat or in rows, a string, a list of numbers or `null` for any; or pencil marks as text. With `givens`, and on /hint, they are the player''s marks.'
        constraints:
          anyOf:
          - type: string
          - items: {}
            type: array
          - additionalProperties: true
            type: object
          description: Rules in another program's form, or their names. They are never applied.
        givens:
          description: The puzzle that the player began from.
          oneOf:
          - $ref: '#/components/schemas/BoardInput'
          - type: 'null'
        ignore_unknown_rules:
          description: Answer without the rules that can't be applied. Otherwise a puzzle that states one, and is not unique without it, is refused with `bad_rule`.
          type: boolean
        regions:
          anyOf:
          - type: string
          - items:
              anyOf:
              - type: string
              - type: integer
            type: array
          - items:
              items:
                anyOf:
                - type: string
                - type: integer
              type: array
            type: array
          description: 'In place of boxes: a label for each cell, or `none` for a Latin square.'
        rules:
          description: Rules beside those of rows, columns and regions.
          items:
            $ref: '#/components/schemas/Rule'
          maxItems: 2000
          type: array
        size:
          anyOf:
          - maximum: 25
            minimum: 4
            type: integer
          - enum:
            - auto
            type: string
          description: How many cells a row has; 9 by default. `auto` takes it from the board.
        symbols:
          description: 'The character of each digit, in order: as many different letters or digits as the size, in any script.'
          maxLength: 25
          minLength: 4
          pattern: ^[^\x00-\x2f\x3a-\x40\x5b-\x60\x7b-\x7f]*$
          type: string
        variant:
          description: Rules that have no fields, with commas between them, such as `diagonal,anti_king`.
          type: string
      type: object
    Repairs:
      description: A board's status, and the ways to repair it.
      properties:
        detail:
          description: Why the list is empty or was cut short.
          type: string
        repairs:
          description: Smallest first. Empty if the board is `unique`, or if no repair was found.
          items:
            $ref: '#/components/schemas/Repair'
          maxItems: 100
          type: array
        status:
          $ref: '#/components/schemas/Status'
          description: That of the board as it was given.
        stopped_early:
          description: |-
            Whether a limit cut the search or the list short, so that there may be other repairs as
            small as these, or smaller.
          type: boolean
        warnings:
          description: What was not applied, such as a link's rules in words.
          items:
            $ref: '#/components/schemas/Warning'
          type: array
      required:
      - status
      - repairs
      - stopped_early
      type: object
    RowLine:
      description: The answer for one puzzle of the file.
      properties:
        canonical:
          $ref: '#/components/schemas/Board'
          description: 'With `canonical=true`: the least of the puzzle''s rearrangements, the same in every release.'
        cell_accuracy:
          description: The share of the puzzle's blanks that the prediction fills rightly.
          format: double
          type: number
        check:
          $ref: '#/components/schemas/Check'
        check_detail:
          description: Why it is wrong.
          type: string
        conflicts:
          items:
            $ref: '#/components/schemas/Conflict'
          type: array
        duplicate_of:
          description: 'With `duplicates`: the `index` of the first such row.'
          format: int64
          minimum: 0
          type: integer
        error:
          $ref: '#/components/schemas/ReadError'
        fields:
          additionalProperties:
            type: string
          description: The row's other columns, as text.
          propertyNames:
            type: string
          type: object
        given_solution:
          description: The file's solution, when it is wrong.
          type: string
        grade:
          $ref: '#/components/schemas/Check'
          description: 'With `prediction_column`: `correct` for any legal completion of the puzzle.'
        index:
          description: The puzzle's place in the file, from 1.
          format: int64
          minimum: 0
          type: integer
        leak_of:
          description: 'With the command line''s `--against`: the `index` of the first equivalent row in that file.'
          format: int64
          minimum: 0
          type: integer
        level:
          type: string
        line:
          description: The line on which it starts.
          format: int64
          minimum: 0
          type: integer
        lower_bound:
          description: True when the puzzle needed trial and error, and so is at least this hard.
          type: boolean
        other_solution:
          $ref: '#/components/schemas/Grid'
        predicted:
          $ref: '#/components/schemas/Grid'
          description: The grid that was graded. It is left out where the prediction gives no answer.
        puzzle:
          $ref: '#/components/schemas/Grid'
        rating:
          description: With `rate=true`, on a unique row.
          format: double
          type: number
        solution:
          $ref: '#/components/schemas/Grid'
        status:
          description: As from `/solve`, or `error` for a row that can't be read.
          type: string
        steps:
          description: 'With `steps=true`, on a unique row: the way to its solution.'
          items:
            $ref: '#/components/schemas/Step'
          type: array
        text:
          description: The start of what could not be read.
          type: string
      required:
      - index
      - line
      - status
      type: object
    Rule:
      description: One rule. Its `type` says which fields it has, and docs/variants.md what it means.
      oneOf:
      - additionalProperties: false
        properties:
          type:
            enum:
            - diagonal
            type: string
          which:
            enum:
            - main
            - anti
            - both
            type: string
        required:
        - type
        type: object
      - additionalProperties: false
        properties:
          type:
            enum:
            - windoku
            - disjoint_groups
            - anti_knight
            - anti_king
            - no_xv
            type: string
        required:
        - type
        type: object
      - additionalProperties: false
        properties:
          type:
            enum:
            - non_consecutive
            - no_ratio
            type: string
          value:
            minimum: 0
            type: integer
        required:
        - type
        type: object
      - additionalProperties: false
        properties:
          cells:
            items:
              $ref: '#/components/schemas/CellInput'
            type: array
          type:
            enum:
            - odd
            - even
            - distinct
            - palindrome
            - renban
            - between
            - entropic
            - zipper
            - region_sum
            - double_arrow
            - sequence
            - counting_circles
            - maximum
            - minimum
            type: string
        required:
        - cells
        - type
        type: object
      - additionalProperties: false
        properties:
          cells:
            items:
              $ref: '#/components/schemas/CellInput'
            type: array
          digits:
            items:
              minimum: 0
              type: integer
            type: array
          type:
            enum:
            - one_of
            - contains
            type: string
        required:
        - cells
        - digits
        - type
        type: object
      - additionalProperties: false
        properties:
          cells:
            items:
              $ref: '#/components/schemas/CellInput'
            type: array
          type:
            enum:
            - cage
            - difference
            - ratio
            - whisper
            - lockout
            type: string
          value:
            minimum: 0
            type: integer
        required:
        - cells
        - type
        type: object
      - additionalProperties: false
        properties:
          cells:
            items:
              $ref: '#/components/schemas/CellInput'
            type: array
          type:
            enum:
            - sum
            - sandwich
            - skyscraper
            - x_sum
            - numbered_room
            type: string
          value:
            minimum: 0
            type: integer
        required:
        - cells
        - value
        - type
        type: object
      - additionalProperties: false
        properties:
          bulb:
            items:
              $ref: '#/components/schemas/CellInput'
            type: array
          cells:
            items:
              $ref: '#/components/schemas/CellInput'
            type: array
          type:
            enum:
            - arrow
            type: string
        required:
        - cells
        - bulb
        - type
        type: object
      - additionalProperties: false
        properties:
          cells:
            items:
              $ref: '#/components/schemas/CellInput'
            type: array
          slow:
            type: boolean
          type:
            enum:
            - thermo
            type: string
        required:
        - cells
        - type
        type: object
      - additionalProperties: false
        properties:
          along:
            enum:
            - row
            - column
            type: string
          cells:
            items:
              $ref: '#/components/schemas/CellInput'
            type: array
          type:
            enum:
            - indexer
            type: string
        required:
        - cells
        - along
        - type
        type: object
      - additionalProperties: false
        properties:
          cells:
            items:
              $ref: '#/components/schemas/CellInput'
            type: array
          groups:
            anyOf:
            - enum:
              - parity
              - modular
              - entropy
              type: string
            - items:
                items:
                  minimum: 0
                  type: integer
                type: array
              type: array
          type:
            enum:
            - group_line
            type: string
        required:
        - cells
        - groups
        - type
        type: object
      - additionalProperties: false
        properties:
          groups:
            anyOf:
            - enum:
              - parity
              - modular
              - entropy
              type: string
            - items:
                items:
                  minimum: 0
                  type: integer
                type: array
              type: array
          type:
            enum:
            - group_blocks
            type: string
        required:
        - groups
        - type
        type: object
      - additionalProperties: false
        properties:
          cells:
            items:
              $ref: '#/components/schemas/CellInput'
            type: array
          counts:
            items:
              minimum: 0
              type: integer
            type: array
          digits:
            items:
              minimum: 0
              type: integer
            type: array
          type:
            enum:
            - look_and_say
            type: string
        required:
        - cells
        - digits
        - counts
        - type
        type: object
      - additionalProperties: false
        properties:
          sets:
            items:
              items:
                $ref: '#/components/schemas/CellInput'
              type: array
            type: array
          type:
            enum:
            - equal_sums
            - clone
            type: string
        required:
        - sets
        - type
        type: object
      - additionalProperties: false
        properties:
          except:
            items:
              items:
                $ref: '#/components/schemas/CellInput'
              type: array
            type: array
          of:
            enum:
            - difference
            - ratio
            - sum
            type: string
          type:
            enum:
            - negative
            type: string
          value:
            minimum: 0
            type: integer
        required:
        - of
        - value
        - type
        type: object
    ShareRequest:
      additionalProperties: false
      not:
        anyOf:
        - not:
            anyOf:
            - required:
              - board
            - required:
              - size
            - required:
              - box
            - required:
              - regions
            - required:
              - candidates
            - required:
              - rules
            - required:
              - variant
            - required:
              - symbols
            - required:
              - cages
            - required:
              - constraints
        - not:
            anyOf:
            - required:
              - board
            - required:
              - regions
            - required:
              - candidates
          properties:
            size:
              const: auto
          required:
          - size
      properties:
        author:
          description: Its setter. Without it, a link's own is kept.
          maxLength: 200
          type:
          - string
          - 'null'
        board:
          $ref: '#/components/schemas/BoardInput'
        box:
          description: A box's rows and columns. By default the most nearly square that is no taller than wide.
          items:
            type: integer
          maxItems: 2
          minItems: 2
          type: array
        cages:
          description: A killer's cages, each with `cells` and `sum`. A cell is `r1c2`, a row and a column, or a place in reading order. They are applied if it is clear whether they count from 0 or from 1.
          items:
            additionalProperties: true
            type: object
          type: array
        candidates:
          anyOf:
          - type: string
          - items:
              anyOf:
              - type: string
              - type: integer
              - items:
                  type: integer
                type: array
              - type: 'null'
            type: array
          - items:
              items:
                anyOf:
                - type: string
                - type: integer
                - items:
                    type: integer
                  type: array
                - type: 'null'
              type: array
            type: array
          description: 'The digits that each cell may hold: for each cell, flat or in rows, a string, a list of numbers or `null` for any; or pencil marks as text. With `givens`, and on /hint, they are the player''s marks.'
        constraints:
          anyOf:
          - type: string
          - items: {}
            type: array
          - additionalProperties: true
            type: object
          description: Rules in another program's form, or their names. They are never applied.
        ignore_unknown_rules:
          description: Answer without the rules that can't be applied. Otherwise a puzzle that states one, and is not unique without it, is refused with `bad_rule`.
          type: boolean
        regions:
          anyOf:
          - type: string
          - items:
              anyOf:
              - type: string
              - type: integer
            type: array
          - items:
              items:
                anyOf:
                - type: string
                - type: integer
              type: array
            type: array
          description: 'In place of boxes: a label for each cell, or `none` for a Latin square.'
        rules:
          description: Rules beside those of rows, columns and regions.
          items:
            $ref: '#/components/schemas/Rule'
          maxItems: 2000
          type: array
        size:
          anyOf:
          - maximum: 25
            minimum: 4
            type: integer
          - enum:
            - auto
            type: string
          description: How many cells a row has; 9 by default. `auto` takes it from the board.
        symbols:
          description: 'The character of each digit, in order: as many different letters or digits as the size, in any script.'
          maxLength: 25
          minLength: 4
          pattern: ^[^\x00-\x2f\x3a-\x40\x5b-\x60\x7b-\x7f]*$
          type: string
        title:
          description: The puzzle's name. Without it, a link's own is kept.
          maxLength: 200
          type:
          - string
          - 'null'
        variant:
          description: Rules that have no fields, with commas between them, such as `diagonal,anti_king`.
          type: string
      type: object
    Solution:
      description: A board's status, with the solutions or conflicts that show it.
      properties:
        conflicts:
          description: The rules that an `invalid` board breaks.
          items:
            $ref: '#/components/schemas/Conflict'
          type: array
        count:
          description: How many solutions were found. An `undecided` board has no count.
          format: int64
          minimum: 0
          type: integer
        count_exact:
          description: False if counting stopped early, so that there may be more.
          type: boolean
        other_solution:
          $ref: '#/components/schemas/Grid'
          description: A second solution of a `multiple` board.
        solution:
          $ref: '#/components/schemas/Grid'
          description: A solution, checked against the rules and the clues.
        solution_grid:
          description: '`solution`, as rows of numbers from 1.'
          items:
            items:
              format: int32
              minimum: 0
              type: integer
            type: array
          type: array
        solutions:
          description: As many different solutions as were asked for, or as were found. It starts with the two above.
          items:
            $ref: '#/components/schemas/Grid'
          type: array
        status:
          $ref: '#/components/schemas/Status'
          description: How many solutions it has.
        warnings:
          description: What was not applied or not given, such as a link's rules in words.
          items:
            $ref: '#/components/schemas/Warning'
          type: array
      required:
      - status
      type: object
    SolveRequest:
      additionalProperties: false
      not:
        anyOf:
        - not:
            anyOf:
            - required:
              - board
            - required:
              - size
            - required:
              - box
            - required:
              - regions
            - required:
              - candidates
            - required:
              - rules
            - required:
              - variant
            - required:
              - symbols
            - required:
              - cages
            - required:
              - constraints
        - not:
            anyOf:
            - required:
              - board
            - required:
              - regions
            - required:
              - candidates
          properties:
            size:
              const: auto
          required:
          - size
      properties:
        board:
          $ref: '#/components/schemas/BoardInput'
        box:
          description: A box's rows and columns. By default the most nearly square that is no taller than wide.
          items:
            type: integer
          maxItems: 2
          minItems: 2
          type: array
        cages:
          description: A killer's cages, each with `cells` and `sum`. A cell is `r1c2`, a row and a column, or a place in reading order. They are applied if it is clear whether they count from 0 or from 1.
          items:
            additionalProperties: true
            type: object
          type: array
        candidates:
          anyOf:
          - type: string
          - items:
              anyOf:
              - type: string
              - type: integer
              - items:
                  type: integer
                type: array
              - type: 'null'
            type: array
          - items:
              items:
                anyOf:
                - type: string
                - type: integer
                - items:
                    type: integer
                  type: array
                - type: 'null'
              type: array
            type: array
          description: 'The digits that each cell may hold: for each cell, flat or in rows, a string, a list of numbers or `null` for any; or pencil marks as text. With `givens`, and on /hint, they are the player''s marks.'
        constraints:
          anyOf:
          - type: string
          - items: {}
            type: array
          - additionalProperties: true
            type: object
          description: Rules in another program's form, or their names. They are never applied.
        count_limit:
          description: Stop counting solutions at this many; 2 by default.
          format: int64
          maximum: 1000000
          minimum: 2
          type:
          - integer
          - 'null'
        ignore_unknown_rules:
          description: Answer without the rules that can't be applied. Otherwise a puzzle that states one, and is not unique without it, is refused with `bad_rule`.
          type: boolean
        regions:
          anyOf:
          - type: string
          - items:
              anyOf:
              - type: string
              - type: integer
            type: array
          - items:
              items:
                anyOf:
                - type: string
                - type: integer
              type: array
            type: array
          description: 'In place of boxes: a label for each cell, or `none` for a Latin square.'
        rules:
          description: Rules beside those of rows, columns and regions.
          items:
            $ref: '#/components/schemas/Rule'
          maxItems: 2000
          type: array
        size:
          anyOf:
          - maximum: 25
            minimum: 4
            type: integer
          - enum:
            - auto
            type: string
          description: How many cells a row has; 9 by default. `auto` takes it from the board.
        solutions:
          description: List up to this many solutions.
          format: int64
          maximum: 1000
          minimum: 1
          type:
          - integer
          - 'null'
        symbols:
          description: 'The character of each digit, in order: as many different letters or digits as the size, in any script.'
          maxLength: 25
          minLength: 4
          pattern: ^[^\x00-\x2f\x3a-\x40\x5b-\x60\x7b-\x7f]*$
          type: string
        variant:
          description: Rules that have no fields, with commas between them, such as `diagonal,anti_king`.
          type: string
      type: object
    Status:
      description: |-
        How many solutions a board has: one (`unique`), two or more (`multiple`), none (`unsolvable`),
        none because its clues break a rule (`invalid`), or unknown at the work limit (`undecided`).
      enum:
      - unique
      - multiple
      - unsolvable
      - invalid
      - undecided
      type: string
    Step:
      description: One piece of reasoning. It may rest on the eliminations of the steps before it.
      properties:
        cells:
          description: The cells that form the pattern.
          items:
            $ref: '#/components/schemas/Cell'
          type: array
        eliminations:
          description: The candidates that the step rules out, besides those that a placed digit sees.
          items:
            $ref: '#/components/schemas/CellDigit'
          type: array
        explanation:
          description: The reasoning in English, where `r4c2` is row 4, column 2.
          example: In row 4, 7 can only go in column 2.
          type: string
        links:
          description: A chain's links, in the order of the explanation.
          items:
            $ref: '#/components/schemas/Link'
          type: array
        moves:
          description: |-
            A supposition's moves, in the order of the explanation: the digit that is supposed, what
            follows from it, and the contradiction. None of them is true of the board.
          items:
            $ref: '#/components/schemas/Move'
          type: array
        placements:
          description: The digits that the step places.
          items:
            $ref: '#/components/schemas/CellDigit'
          type: array
        rating:
          description: |-
            How hard the step is, on Sukaku Explainer's revised scale.
            Only a classic puzzle has ratings.
          example: 1.5
          format: double
          minimum: 1
          type: number
        technique:
          description: The technique's name. Later releases may add names.
          example: hidden_single
          type: string
      required:
      - technique
      - explanation
      - cells
      - placements
      - eliminations
      type: object
    Style:
      description: What a picture is for.
      enum:
      - screen
      - print
      type: string
    Summary:
      allOf:
      - $ref: '#/components/schemas/Totals'
      - properties:
          elapsed_ms:
            description: Since the request began, upload included.
            format: double
            type: number
          input:
            $ref: '#/components/schemas/Reading'
            description: How the file was read. A progress line leaves it out.
          unchecked:
            description: Readable rows that have no solution, in a file that has solutions.
            format: int64
            minimum: 0
            type: integer
          warnings:
            description: What the file holds that was neither solved nor checked, and what else was left undone.
            items:
              $ref: '#/components/schemas/Warning'
            type: array
        required:
        - unchecked
        - elapsed_ms
        type: object
      description: The totals so far or at the end, with the time taken.
    Symmetry:
      description: |-
        The pattern of the clues, cages and jigsaw regions: `rotational` looks the same upside down, and
        `mirror` is the same on the left as on the right.
      enum:
      - none
      - rotational
      - mirror
      type: string
    Totals:
      description: How many rows there were, by status and by check.
      properties:
        correct:
          description: Rows whose given solution is right.
          format: int64
          minimum: 0
          type: integer
        duplicates:
          description: 'With `duplicates`: rows that repeat an earlier one.'
          format: int64
          minimum: 0
          type: integer
        error:
          description: Rows that could not be read, or whose status depends on a rule that was not applied.
          format: int64
          minimum: 0
          type: integer
        grades:
          $ref: '#/components/schemas/Grades'
          description: With `prediction_column`.
        invalid:
          format: int64
          minimum: 0
          type: integer
        leaks:
          description: 'With the command line''s `--against`: rows that the other file has.'
          format: int64
          minimum: 0
          type: integer
        multiple:
          format: int64
          minimum: 0
          type: integer
        rows:
          format: int64
          minimum: 0
          type: integer
        undecided:
          format: int64
          minimum: 0
          type: integer
        unique:
          format: int64
          minimum: 0
          type: integer
        unsolvable:
          format: int64
          minimum: 0
          type: integer
        wrong:
          description: Rows whose given solution is not.
          format: int64
          minimum: 0
          type: integer
      required:
      - rows
      - unique
      - multiple
      - unsolvable
      - invalid
      - undecided
      - error
      - correct
      - wrong
      type: object
    ValidateRequest:
      additionalProperties: false
      not:
        anyOf:
        - not:
            anyOf:
            - required:
              - board
            - required:
              - size
            - required:
              - box
            - required:
              - regions
            - required:
              - candidates
            - required:
              - rules
            - required:
              - variant
            - required:
              - symbols
            - required:
              - cages
            - required:
              - constraints
        - not:
            anyOf:
            - required:
              - board
            - required:
              - regions
            - required:
              - candidates
          properties:
            size:
              const: auto
          required:
          - size
      properties:
        board:
          $ref: '#/components/schemas/BoardInput'
          description: The puzzle, or a game in progress. With `givens`, mistakes are found.
        box:
          description: A box's rows and columns. By default the most nearly square that is no taller than wide.
          items:
            type: integer
          maxItems: 2
          minItems: 2
          type: array
        cages:
          description: A killer's cages, each with `cells` and `sum`. A cell is `r1c2`, a row and a column, or a place in reading order. They are applied if it is clear whether they count from 0 or from 1.
          items:
            additionalProperties: true
            type: object
          type: array
        candidates:
          anyOf:
          - type: string
          - items:
              anyOf:
              - type: string
              - type: integer
              - items:
                  type: integer
                type: array
              - type: 'null'
            type: array
          - items:
              items:
                anyOf:
                - type: string
                - type: integer
                - items:
                    type: integer
                  type: array
                - type: 'null'
              type: array
            type: array
          description: 'The digits that each cell may hold: for each cell, flat or in rows, a string, a list of numbers or `null` for any; or pencil marks as text. With `givens`, and on /hint, they are the player''s marks.'
        constraints:
          anyOf:
          - type: string
          - items: {}
            type: array
          - additionalProperties: true
            type: object
          description: Rules in another program's form, or their names. They are never applied.
        givens:
          description: The puzzle that the player began from.
          oneOf:
          - $ref: '#/components/schemas/BoardInput'
          - type: 'null'
        ignore_unknown_rules:
          description: Answer without the rules that can't be applied. Otherwise a puzzle that states one, and is not unique without it, is refused with `bad_rule`.
          type: boolean
        marks:
          description: Also give the `candidates` that the board's digits leave.
          type:
          - boolean
          - 'null'
        regions:
          anyOf:
          - type: string
          - items:
              anyOf:
              - type: string
              - type: integer
            type: array
          - items:
              items:
                anyOf:
                - type: string
                - type: integer
              type: array
            type: array
          description: 'In place of boxes: a label for each cell, or `none` for a Latin square.'
        rules:
          description: Rules beside those of rows, columns and regions.
          items:
            $ref: '#/components/schemas/Rule'
          maxItems: 2000
          type: array
        size:
          anyOf:
          - maximum: 25
            minimum: 4
            type: integer
          - enum:
            - auto
            type: string
          description: How many cells a row has; 9 by default. `auto` takes it from the board.
        symbols:
          description: 'The character of each digit, in order: as many different letters or digits as the size, in any script.'
          maxLength: 25
          minLength: 4
          pattern: ^[^\x00-\x2f\x3a-\x40\x5b-\x60\x7b-\x7f]*$
          type: string
        variant:
          description: Rules that have no fields, with commas between them, such as `diagonal,anti_king`.
          type: string
      type: object
    Validation:
      description: What is right and wrong with a board as it stands.
      properties:
        author:
          description: Its setter, as the link names them.
          type: string
        board:
          $ref: '#/components/schemas/Grid'
          description: The board as it was read.
        candidates:
          description: 'With `marks`: for each cell its digit, or else the digits that no other cell''s rules out.'
          items:
            type: string
          type: array
        changed_givens:
          description: 'With `givens`: the givens that were changed or erased.'
          items:
            $ref: '#/components/schemas/Cell'
          type: array
        clues:
          description: How many cells are filled.
          minimum: 0
          type: integer
        complete:
          description: There are no blanks.
          type: boolean
        conflicts:
          description: One for each unit and digit that repeats in it, and for each broken rule.
          items:
            $ref: '#/components/schemas/Conflict'
          type: array
        mistakes:
          description: 'With `givens` that have one solution: the filled cells that differ from it.'
          items:
            $ref: '#/components/schemas/Cell'
          type: array
        puzzle:
          $ref: '#/components/schemas/PuzzleObject'
          description: |-
            A puzzle that is not classic: its size, regions, marks and rules as read. Rules that were
            not applied are named in its `constraints`.
        ruleset:
          description: The link's rules in words.
          type: string
        title:
          description: The title that the puzzle's link gives it.
          type: string
        valid:
          description: No rule is broken. That does not mean that the board can be solved.
          type: boolean
        warnings:
          description: What was not applied or not given, such as a link's rules in words.
          items:
            $ref: '#/components/schemas/Warning'
          type: array
      required:
      - board
      - valid
      - complete
      - clues
      - conflicts
      type: object
    Variant:
      description: The kinds of puzzle that can be made, besides plain ones.
      enum:
      - diagonal
      - windoku
      - anti_knight
      - anti_king
      - jigsaw
      - killer
      type: string
    Warning:
      description: Something that a caller may have expected to be read, solved or checked, and that was not.
      properties:
        code:
          description: A stable name for the cause. New ones may be added.
          type: string
        detail:
          description: What was not done, and where. The wording may change.
          type: string
      required:
      - code
      - detail
      type: object
tags:
- name: boards
  description: Questions about one board.
- name: files
  description: Files of puzzles.
- name: operations
  description: Probes, metrics and this description.
