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
        '408':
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
        '413':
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
        '415':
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
        '422':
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
        '429':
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
        '500':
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
        '503':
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
      - name: format
        in: query
        description: Without it `Accept` chooses among `ndjson`, `csv` and `parquet`. It never leaves out the rows, so `application/json` gets `ndjson`.
        required: false
        schema:
          type: string
          enum:
          - ndjson
          - csv
          - summary
          - parquet
      - name: only
        in: query
        description: '`clean` keeps the rows that are `unique`, not `wrong` and without `duplicate_of`; `problems` keeps the others.'
        required: false
        schema:
          type: string
          enum:
          - problems
          - clean
      - name: puzzle_column
        in: query
        description: A header name, or a position from 1. `name:1` is the column named `1`.
        required: false
        schema:
          type: string
          pattern: '[^0]'
      - name: solution_column
        in: query
        description: The same for the solutions to check, or `none` to check nothing.
        required: false
        schema:
          type: string
          pattern: '[^0]'
      - name: prediction_column
        in: query
        description: The column of a model's answers. Adds `grade`, `cell_accuracy` and `predicted` to each readable row.
        required: false
        schema:
          type: string
          pattern: '[^0]'
      - name: sheet
        in: query
        description: 'The sheet to read in a workbook: a name, a position from 1, or `all`.'
        required: false
        schema:
          type: string
      - name: member
        in: query
        description: 'The file to read in a zip archive: a name, a position from 1, or `all`.'
        required: false
        schema:
          type: string
      - name: spreadsheet
        in: query
        description: CSV that a spreadsheet opens without turning boards into numbers. It goes with no other `format`.
        required: false
        schema:
          type: boolean
      - name: rate
        in: query
        description: Add `rating` and `level` to each unique row.
        required: false
        schema:
          type: boolean
      - name: canonical
        in: query
        description: Add `canonical`, the minlex form, to each readable 9×9 row.
        required: false
        schema:
          type: boolean
      - name: duplicates
        in: query
        description: Add `duplicate_of` to each row that repeats an earlier one, as it is or rearranged.
        required: false
        schema:
          type: string
          enum:
          - exact
          - equivalent
      - name: steps
        in: query
        description: Add `steps`, the way to the solution, to each unique row.
        required: false
        schema:
          type: boolean
      - name: keep_input
        in: query
        description: Add the file's own text of each puzzle and solution, as `input_puzzle` and `input_solution`.
        required: false
        schema:
          type: boolean
      - name: duplex
        in: query
        description: Answer while the upload is still arriving. Not every client or proxy can take that.
        required: false
        schema:
          type: boolean
      - name: progress
        in: query
        description: Send a `progress` line after 200 ms with nothing else to send, for a progress display.
        required: false
        schema:
          type: boolean
      - name: box
        in: query
        description: As `box` beside a single board, for each puzzle of the file.
        required: false
        schema:
          type: string
      - name: cages
        in: query
        description: As `cages` beside a single board, for each puzzle of the file.
        required: false
        schema:
          type: string
      - name: candidates
        in: query
        description: As `candidates` beside a single board, for each puzzle of the file.
        required: false
        schema:
          type: string
      - name: constraints
        in: query
        description: As `constraints` beside a single board, for each puzzle of the file.
        required: false
        schema:
          type: string
      - name: ignore_unknown_rules
        in: query
        description: As `ignore_unknown_rules` beside a single board, for each puzzle of the file.
        required: false
        schema:
          type: boolean
          description: Answer without the rules that can't be applied. Otherwise a puzzle that states one, and is not unique without it, is refused with `bad_rule`.
      - name: regions
        in: query
        description: As `regions` beside a single board, for each puzzle of the file.
        required: false
        schema:
          type: string
      - name: rules
        in: query
        description: As `rules` beside a single board, for each puzzle of the file.
        required: false
        schema:
          type: string
      - name: size
        in: query
        description: As `size` beside a single board, for each puzzle of the file.
        required: false
        schema:
          anyOf:
          - type: integer
            maximum: 25
            minimum: 4
          - type: string
            enum:
            - auto
          description: How many cells a row has; 9 by default. `auto` takes it from the board.
      - name: symbols
        in: query
        description: As `symbols` beside a single board, for each puzzle of the file.
        required: false
        schema:
          type: string
          description: 'The character of each digit, in order: as many different letters or digits as the size, in any script.'
          maxLength: 25
          minLength: 4
          pattern: ^[^\x00-\x2f\x3a-\x40\x5b-\x60\x7b-\x7f]*$
      - name: variant
        in: query
        description: As `variant` beside a single board, for each puzzle of the file.
        required: false
        schema:
          type: string
          pattern: ^\s*((diagonal|windoku|disjoint_groups|anti_knight|anti_king|non_consecutive|no_ratio|no_xv)\s*)?(,\s*((diagonal|windoku|disjoint_groups|anti_knight|anti_king|non_consecutive|no_ratio|no_xv)\s*)?)*$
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
        '408':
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
        '413':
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
        '415':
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
        '422':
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
        '429':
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
        '500':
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
        '503':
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
      - name: clues
        in: query
        required: false
        schema:
          anyOf:
          - type: integer
            maximum: 255
            minimum: 0
          - type: string
            pattern: ^[0-9]{1,3}(-[0-9]{1,3})?$
          - type: 'null'
          description: 'How many clues a puzzle has: a number, or a range such as `25-30`, with the lesser first. A classic puzzle has from 17 to 80, and any other at least one blank. Without it, as few as its level allows.'
      - name: count
        in: query
        required: false
        schema:
          type:
          - integer
          - 'null'
          format: int64
          description: |-
            How many puzzles to make; 1 by default. Classic ones are all different. Above size 9, at
            most 100.
          maximum: 1000
          minimum: 1
      - name: level
        in: query
        required: false
        schema:
          oneOf:
          - $ref: '#/components/schemas/Level'
            description: Without one, each puzzle is as hard as it happens to come out.
          - type: 'null'
      - name: rating
        in: query
        required: false
        schema:
          anyOf:
          - type: number
            minimum: 0
          - type: string
            pattern: ^[0-9]+(\.[0-9]+)?(-[0-9]+(\.[0-9]+)?)?$
          - type: 'null'
          description: 'A classic puzzle''s rating: a number, or a range such as `2.5-3.4`, with the lesser first.'
      - name: seed
        in: query
        required: false
        schema:
          anyOf:
          - type: integer
            maximum: 9007199254740991
            minimum: 0
          - type: string
            minLength: 1
          - type: 'null'
          description: A number, or a text such as a date. The same seed and options give the same puzzles within one release.
      - name: size
        in: query
        required: false
        schema:
          type:
          - integer
          - 'null'
          description: How many cells a row has; 9 by default.
          enum:
          - 4
          - 6
          - 8
          - 9
          - 12
          - 16
          - null
      - name: symmetry
        in: query
        required: false
        schema:
          oneOf:
          - $ref: '#/components/schemas/Symmetry'
            description: The pattern of the clues, cages and jigsaw regions.
          - type: 'null'
      - name: technique
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            enum:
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
          - type: 'null'
          description: A technique that the way to a classic puzzle's solution must use, such as `x_wing`.
      - name: variant
        in: query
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
        '408':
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
        '413':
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
        '415':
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
        '422':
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
        '429':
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
        '500':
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
        '503':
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
        '408':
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
        '413':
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
        '415':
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
        '422':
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
        '429':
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
        '500':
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
        '503':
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
        '408':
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
        '413':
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
        '415':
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
        '422':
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
        '429':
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
        '500':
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
        '503':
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
        '408':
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
        '413':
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
        '415':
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
        '422':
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
        '429':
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
        '500':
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
        '503':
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
        '408':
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
        '413':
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
        '415':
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
        '422':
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
        '429':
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
        '500':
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
        '503':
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
        '408':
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
        '413':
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
        '415':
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
        '422':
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
        '429':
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
        '500':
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
        '503':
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
        '408':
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
        '413':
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
        '415':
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
        '422':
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
        '429':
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
        '500':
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
        '503':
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
        '408':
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
        '413':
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
        '415':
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
        '422':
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
        '429':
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
        '500':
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
        '503':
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
        '408':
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
        '413':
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
        '415':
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
        '422':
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
        '429':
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
        '500':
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
        '503':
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
components:
  schemas:
    Analysis:
      type: object
      description: What is proved of a puzzle. Whatever the work limit left open is left out, with a warning.
      required:
      - status
      properties:
        canonical:
          $ref: '#/components/schemas/Board'
          description: 'For a classic board: the least of its rearrangements, the same in every release.'
        conflicts:
          type: array
          items:
            $ref: '#/components/schemas/Conflict'
          description: The rules that an `invalid` board breaks.
        minimal:
          type: boolean
          description: 'For a `unique` puzzle: whether it needs every one of its clues.'
        redundant_clues:
          type: array
          items:
            $ref: '#/components/schemas/Cell'
          description: The clues without which it is still `unique`. That holds for each alone, not for two at once.
        status:
          $ref: '#/components/schemas/Status'
          description: As from solving it.
        true_candidates:
          type: array
          items:
            type: string
          description: For each cell in reading order, the digits that some solution has there.
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/Warning'
          description: What was not applied or not given.
    AnalyzeRequest:
      type: object
      description: A puzzle to analyze.
      properties:
        board:
          $ref: '#/components/schemas/BoardInput'
          description: The puzzle, of any size and rules.
        box:
          type: array
          items:
            type: integer
          description: A box's rows and columns. By default the most nearly square that is no taller than wide.
          maxItems: 2
          minItems: 2
        cages:
          type: array
          items:
            type: object
            additionalProperties: true
          description: A killer's cages, each with `cells` and `sum`. A cell is `r1c2`, a row and a column, or a place in reading order. They are applied if it is clear whether they count from 0 or from 1.
        candidates:
          anyOf:
          - type: string
          - type: array
            items:
              anyOf:
              - type: string
              - type: integer
              - type: array
                items:
                  type: integer
              - type: 'null'
          - type: array
            items:
              type: array
              items:
                anyOf:
                - type: string
                - type: integer
                - type: array
                  items:
                    type: integer
                - type: 'null'
          description: 'The digits that each cell may hold: for each cell, flat or in rows, a string, a list of numbers or `null` for any; or pencil marks as text. With `givens`, and on /hint, they are the player''s marks.'
        constraints:
          anyOf:
          - type: string
          - type: array
            items: {}
          - type: object
            additionalProperties: true
          description: Rules in another program's form, or their names. They are never applied.
        ignore_unknown_rules:
          type: boolean
          description: Answer without the rules that can't be applied. Otherwise a puzzle that states one, and is not unique without it, is refused with `bad_rule`.
        regions:
          anyOf:
          - type: string
          - type: array
            items:
              anyOf:
              - type: string
              - type: integer
          - type: array
            items:
              type: array
              items:
                anyOf:
                - type: string
                - type: integer
          description: 'In place of boxes: a label for each cell, or `none` for a Latin square.'
        rules:
          type: array
          items:
            $ref: '#/components/schemas/Rule'
          description: Rules beside those of rows, columns and regions.
          maxItems: 2000
        size:
          anyOf:
          - type: integer
            maximum: 25
            minimum: 4
          - type: string
            enum:
            - auto
          description: How many cells a row has; 9 by default. `auto` takes it from the board.
        symbols:
          type: string
          description: 'The character of each digit, in order: as many different letters or digits as the size, in any script.'
          maxLength: 25
          minLength: 4
          pattern: ^[^\x00-\x2f\x3a-\x40\x5b-\x60\x7b-\x7f]*$
        variant:
          type: string
          description: Rules that have no fields, with commas between them, such as `diagonal,anti_king`.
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
    Board:
      type: string
      description: 81 cells in reading order, with `.` for a blank.
      pattern: ^[1-9.]{81}$
    BoardInput:
      anyOf:
      - type: string
      - type: array
        items:
          type: array
          items:
            anyOf:
            - type: integer
            - type: string
            - type: 'null'
        maxItems: 25
        minItems: 4
      - type: array
        items:
          anyOf:
          - type: integer
          - type: string
          - type: 'null'
        maxItems: 625
        minItems: 4
      - $ref: '#/components/schemas/PuzzleInput'
      - type: object
        required:
        - grid
        properties:
          grid:
            type: array
            items: {}
        additionalProperties: true
      - type: object
        required:
        - formatVersion
        properties:
          formatVersion:
            type: string
        additionalProperties: true
      description: A string of 81 cells or of nine lines; or an array of nine row strings, of nine arrays of nine cells, or of 81 cells; or the same at another `size`. A blank is one of `.0_-xX*` or a space, and in an array also `-1`, `null` or `""`. Also pencil marks as text, a JSudoku killer, the link or JSON of f-puzzles or SudokuMaker, or a puzzle as /generate gives it.
    Cell:
      type: object
      description: A place on the board, counted from 1.
      required:
      - row
      - col
      properties:
        col:
          type: integer
          format: int32
          description: From the left, from 1.
          maximum: 25
          minimum: 1
        row:
          type: integer
          format: int32
          description: From the top, from 1.
          maximum: 25
          minimum: 1
    CellCoding:
      type: string
      description: How an array's numbers stand for cells, where that is not 0 to 9.
      enum:
      - 1-10
    CellDigit:
      type: object
      description: A digit in a cell.
      required:
      - row
      - col
      - digit
      properties:
        col:
          type: integer
          format: int32
          description: From the left, from 1.
          maximum: 25
          minimum: 1
        digit:
          type: integer
          format: int32
          description: From 1.
          maximum: 25
          minimum: 1
        row:
          type: integer
          format: int32
          description: From the top, from 1.
          maximum: 25
          minimum: 1
    CellInput:
      anyOf:
      - type: string
        pattern: ^[rR][0-9]+[cC][0-9]+$
      - $ref: '#/components/schemas/Cell'
      description: A cell, such as `r1c2`.
    Change:
      type: object
      description: One cell of a repair.
      required:
      - row
      - col
      - from
      - to
      properties:
        col:
          type: integer
          format: int32
          description: From the left, from 1.
          maximum: 9
          minimum: 1
        from:
          type: integer
          format: int32
          description: What the cell holds; 0 is a blank.
          maximum: 9
          minimum: 0
        row:
          type: integer
          format: int32
          description: From the top, from 1.
          maximum: 9
          minimum: 1
        to:
          type: integer
          format: int32
          description: What it should hold; 0 is a blank.
          maximum: 9
          minimum: 0
    Check:
      type: string
      description: Whether the file's solution is a complete, rule-abiding grid that keeps the clues.
      enum:
      - correct
      - wrong
    Choices:
      type: object
      description: An option that would settle a fault, and the values that it may take.
      required:
      - option
      - values
      properties:
        option:
          type: string
          example: puzzle_column
        values:
          type: array
          items:
            type: string
          description: Each can be sent as it is.
    Compression:
      type: string
      description: How the file was packed.
      enum:
      - gzip
      - zstd
    Conflict:
      type: object
      description: A digit that stands more than once in a row, column or box, or a broken rule.
      required:
      - unit
      - index
      - cells
      properties:
        cells:
          type: array
          items:
            $ref: '#/components/schemas/Cell'
          description: Every cell of the unit that holds the digit, or the cells that break the rule.
        detail:
          type: string
          description: How the rule is broken.
        digit:
          type: integer
          format: int32
          description: The digit that repeats. A rule has none.
          maximum: 25
          minimum: 1
        index:
          type: integer
          description: Which row, column, box or rule, from 1. Boxes are numbered in reading order.
          minimum: 1
        unit:
          $ref: '#/components/schemas/ConflictUnit'
          description: What it is in.
    ConflictUnit:
      type: string
      description: What a conflict is in. A region counts as a `box`.
      enum:
      - row
      - column
      - box
      - rule
      - candidates
    Difficulty:
      type: object
      description: A board that is not `unique` gets its status alone, unless it is a `draft` with several solutions.
      required:
      - status
      properties:
        candidates:
          type: array
          items:
            type: string
          description: For a draft, the marks with which logic ends, one string for each cell.
        level:
          $ref: '#/components/schemas/Level'
          description: That of its hardest step.
        lower_bound:
          type: boolean
          description: True if a step was trial and error, or the work on a draft ran out, so that the puzzle is at least this hard.
        rating:
          type: number
          format: double
          description: |-
            The hardest step's: an estimate on Sukaku Explainer's revised scale. 0 for a board with no blanks.
            Only a classic puzzle has one.
          example: 2.3
          minimum: 0
        status:
          $ref: '#/components/schemas/Status'
          description: How many solutions the puzzle has.
        steps:
          type: array
          items:
            $ref: '#/components/schemas/Step'
          description: Every step, if asked for.
        techniques:
          type: object
          description: How many steps use each technique, by its name.
          additionalProperties:
            type: integer
            format: int32
            minimum: 0
          propertyNames:
            type: string
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/Warning'
          description: What was not applied or not given, such as a link's rules in words.
    Encoding:
      type: string
      description: The character encoding.
      enum:
      - utf-8
      - utf-16le
      - utf-16be
      - windows-1252
    Fault:
      type: object
      description: A fault that ends a batch, where a bad row only spoils its own line.
      required:
      - code
      - detail
      properties:
        choices:
          $ref: '#/components/schemas/Choices'
          description: What the caller may choose among, where a choice would settle it.
        code:
          type: string
          description: A stable name for the cause.
        detail:
          type: string
          description: What is wrong and where. The wording may change.
    File:
      type: string
      format: binary
      description: A puzzle file.
    FileForm:
      type: object
      required:
      - file
      properties:
        file:
          type: string
          format: binary
          description: A puzzle file.
    FileType:
      type: string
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
    GenerateRequest:
      type: object
      description: Which puzzles to make.
      properties:
        clues:
          anyOf:
          - type: integer
            maximum: 255
            minimum: 0
          - type: string
            pattern: ^[0-9]{1,3}(-[0-9]{1,3})?$
          - type: 'null'
          description: 'How many clues a puzzle has: a number, or a range such as `25-30`, with the lesser first. A classic puzzle has from 17 to 80, and any other at least one blank. Without it, as few as its level allows.'
        count:
          type:
          - integer
          - 'null'
          format: int64
          description: |-
            How many puzzles to make; 1 by default. Classic ones are all different. Above size 9, at
            most 100.
          maximum: 1000
          minimum: 1
        level:
          oneOf:
          - $ref: '#/components/schemas/Level'
            description: Without one, each puzzle is as hard as it happens to come out.
          - type: 'null'
        rating:
          anyOf:
          - type: number
            minimum: 0
          - type: string
            pattern: ^[0-9]+(\.[0-9]+)?(-[0-9]+(\.[0-9]+)?)?$
          - type: 'null'
          description: 'A classic puzzle''s rating: a number, or a range such as `2.5-3.4`, with the lesser first.'
        seed:
          anyOf:
          - type: integer
            maximum: 9007199254740991
            minimum: 0
          - type: string
            minLength: 1
          - type: 'null'
          description: A number, or a text such as a date. The same seed and options give the same puzzles within one release.
        size:
          type:
          - integer
          - 'null'
          description: How many cells a row has; 9 by default.
          enum:
          - 4
          - 6
          - 8
          - 9
          - 12
          - 16
          - null
        symmetry:
          oneOf:
          - $ref: '#/components/schemas/Symmetry'
            description: The pattern of the clues, cages and jigsaw regions.
          - type: 'null'
        technique:
          anyOf:
          - type: string
            enum:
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
          - type: 'null'
          description: A technique that the way to a classic puzzle's solution must use, such as `x_wing`.
        variant:
          oneOf:
          - $ref: '#/components/schemas/Variant'
            description: A jigsaw gets new regions each time, and a killer new cages.
          - type: 'null'
      additionalProperties: false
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
    Generated:
      type: object
      description: New puzzles.
      required:
      - seed
      - puzzles
      properties:
        puzzles:
          type: array
          items:
            $ref: '#/components/schemas/GeneratedPuzzle'
          description: As many as were asked for.
          maxItems: 1000
          minItems: 1
        seed:
          type: integer
          format: int64
          description: The seed that was asked for, the number that its text stands for, or else a random one.
          maximum: 9007199254740991
          minimum: 0
    GeneratedPuzzle:
      type: object
      description: A puzzle with exactly one solution.
      required:
      - puzzle
      - solution
      - clues
      - level
      properties:
        clues:
          type: integer
          description: How many cells are given. A killer up to 9×9 has none, unless some are asked for.
          maximum: 256
          minimum: 0
        level:
          $ref: '#/components/schemas/Level'
          description: That of its hardest step.
        puzzle:
          anyOf:
          - type: string
            pattern: ^[1-9.]{81}$
          - $ref: '#/components/schemas/PuzzleObject'
        rating:
          type: number
          format: double
          description: A classic puzzle's rating, as from `/rate`.
          example: 2.3
          minimum: 1
        solution:
          $ref: '#/components/schemas/Grid'
          description: Its only solution.
    Grades:
      type: object
      description: The grades of a file's readable rows.
      required:
      - correct
      - wrong
      - cell_accuracy
      properties:
        cell_accuracy:
          type: number
          format: double
          description: The mean of the rows' `cell_accuracy`.
        correct:
          type: integer
          format: int64
          minimum: 0
        wrong:
          type: integer
          format: int64
          minimum: 0
    Grid:
      type: string
      description: 'The cells in reading order, with `.` for a blank: 81 of them, unless the puzzle has another size. Digits above 9 are in the caller''s symbols, or else `A`, `B`…'
      maxLength: 625
      minLength: 16
    Health:
      type: object
      required:
      - status
      properties:
        status:
          type: string
          description: Always `ok`.
    Hint:
      type: object
      description: |-
        Has `mistakes`, or else `steps` and `candidates`. A puzzle that is not `unique` gets its status
        alone, unless it is a `draft` with several solutions.
      required:
      - status
      properties:
        candidates:
          type: array
          items:
            type: string
          description: The marks after the steps, one string for each cell. A filled cell has its digit.
        mistakes:
          type: array
          items:
            $ref: '#/components/schemas/Cell'
          description: The cells with a wrong digit, with a clue erased, or with marks that lack the right digit.
        status:
          $ref: '#/components/schemas/Status'
          description: That of `givens`, or of the board if there are none, or if its digits leave a draft no solution.
        steps:
          type: array
          items:
            $ref: '#/components/schemas/Step'
          description: |-
            The last step places a digit, and any before it eliminate candidates that it needs gone.
            Empty for a board with no blanks. If logic gives a draft no digit, these are the
            eliminations that it does give.
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/Warning'
          description: What was not applied or not given, such as a link's rules in words.
    HintRequest:
      type: object
      properties:
        board:
          $ref: '#/components/schemas/BoardInput'
          description: The puzzle, or a game in progress. With `givens`, mistakes are found.
        box:
          type: array
          items:
            type: integer
          description: A box's rows and columns. By default the most nearly square that is no taller than wide.
          maxItems: 2
          minItems: 2
        cages:
          type: array
          items:
            type: object
            additionalProperties: true
          description: A killer's cages, each with `cells` and `sum`. A cell is `r1c2`, a row and a column, or a place in reading order. They are applied if it is clear whether they count from 0 or from 1.
        candidates:
          anyOf:
          - type: string
          - type: array
            items:
              anyOf:
              - type: string
              - type: integer
              - type: array
                items:
                  type: integer
              - type: 'null'
          - type: array
            items:
              type: array
              items:
                anyOf:
                - type: string
                - type: integer
                - type: array
                  items:
                    type: integer
                - type: 'null'
          description: 'The digits that each cell may hold: for each cell, flat or in rows, a string, a list of numbers or `null` for any; or pencil marks as text. With `givens`, and on /hint, they are the player''s marks.'
        constraints:
          anyOf:
          - type: string
          - type: array
            items: {}
          - type: object
            additionalProperties: true
          description: Rules in another program's form, or their names. They are never applied.
        draft:
          type:
          - boolean
          - 'null'
          description: Give a puzzle with several solutions the steps that hold in all of them.
        givens:
          oneOf:
          - $ref: '#/components/schemas/BoardInput'
          - type: 'null'
          description: The puzzle that the player began from.
        ignore_unknown_rules:
          type: boolean
          description: Answer without the rules that can't be applied. Otherwise a puzzle that states one, and is not unique without it, is refused with `bad_rule`.
        regions:
          anyOf:
          - type: string
          - type: array
            items:
              anyOf:
              - type: string
              - type: integer
          - type: array
            items:
              type: array
              items:
                anyOf:
                - type: string
                - type: integer
          description: 'In place of boxes: a label for each cell, or `none` for a Latin square.'
        rules:
          type: array
          items:
            $ref: '#/components/schemas/Rule'
          description: Rules beside those of rows, columns and regions.
          maxItems: 2000
        size:
          anyOf:
          - type: integer
            maximum: 25
            minimum: 4
          - type: string
            enum:
            - auto
          description: How many cells a row has; 9 by default. `auto` takes it from the board.
        symbols:
          type: string
          description: 'The character of each digit, in order: as many different letters or digits as the size, in any script.'
          maxLength: 25
          minLength: 4
          pattern: ^[^\x00-\x2f\x3a-\x40\x5b-\x60\x7b-\x7f]*$
        variant:
          type: string
          description: Rules that have no fields, with commas between them, such as `diagonal,anti_king`.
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
    Layout:
      type: string
      description: How the puzzles are arranged.
      enum:
      - list
      - table
      - grids
      - json
      - json_lines
    Level:
      type: string
      description: '`easy` is a rating under 1.5, `medium` under 2.5, `hard` under 5.0, and `diabolical` the rest.'
      enum:
      - easy
      - medium
      - hard
      - diabolical
    Link:
      type: object
      description: One link of a chain. Each end is one candidate, or a group that acts as one.
      required:
      - from
      - to
      - strong
      properties:
        from:
          type: array
          items:
            $ref: '#/components/schemas/CellDigit'
          description: The candidates that the link starts from.
        strong:
          type: boolean
          description: |-
            Strong: if all of `from` are false, one of `to` is true. Weak: if one of `from` is true,
            all of `to` are false.
        to:
          type: array
          items:
            $ref: '#/components/schemas/CellDigit'
          description: The candidates that it leads to.
    Links:
      type: object
      description: Addresses that hold a whole puzzle.
      required:
      - sudokupad
      - fpuzzles
      - status
      properties:
        fpuzzles:
          type: string
          description: Opens it to edit.
        status:
          $ref: '#/components/schemas/Status'
          description: The links hold the solution only if this is `unique`.
        sudokupad:
          type: string
          description: Opens it to play.
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/Warning'
          description: The rules that the links only draw and describe, and those that they lack.
    Maps:
      type: string
      description: Where the maps of a jigsaw's regions stand, in a file that has them among its puzzles.
      enum:
      - before
      - after
    Move:
      type: object
      description: One move of a supposition. The last places and eliminates nothing.
      required:
      - explanation
      - cells
      - placements
      - eliminations
      properties:
        cells:
          type: array
          items:
            $ref: '#/components/schemas/Cell'
          description: The cells that it is seen in.
        eliminations:
          type: array
          items:
            $ref: '#/components/schemas/CellDigit'
          description: The candidates that it would rule out, of those that later moves need gone.
        explanation:
          type: string
          description: Its part of the step's explanation.
        placements:
          type: array
          items:
            $ref: '#/components/schemas/CellDigit'
          description: The digit that it would place.
    Notice:
      oneOf:
      - type: object
        description: The last line of a whole answer.
        required:
        - summary
        properties:
          summary:
            $ref: '#/components/schemas/Summary'
            description: The last line of a whole answer.
      - type: object
        description: Sent after a silence, to keep the connection open.
        required:
        - progress
        properties:
          progress:
            $ref: '#/components/schemas/Summary'
            description: Sent after a silence, to keep the connection open.
      - type: object
        description: The last line of an answer that could not be finished.
        required:
        - aborted
        properties:
          aborted:
            $ref: '#/components/schemas/Fault'
            description: The last line of an answer that could not be finished.
      description: A line that is no row.
    Problem:
      type: object
      description: Why a request got no answer (RFC 9457).
      required:
      - type
      - title
      - status
      - code
      - detail
      - request_id
      properties:
        choices:
          $ref: '#/components/schemas/Choices'
          description: What the caller may choose among, where a choice would settle it.
        code:
          type: string
          description: A stable name for the cause. New ones may be added.
          example: wrong_length
        detail:
          type: string
          description: What is wrong and where. The wording may change.
          example: row 4 has 8 cells; a row needs 9
        request_id:
          type: string
          description: As in the `X-Request-Id` header and the log.
        status:
          type: integer
          format: int32
          example: 422
          minimum: 0
        title:
          type: string
          description: The status's name.
          example: Unprocessable Entity
        type:
          type: string
          description: Always `about:blank`; `code` tells the problems apart.
          example: about:blank
    PuzzleInput:
      type: object
      description: A board with its terms.
      properties:
        board:
          anyOf:
          - type: string
          - type: array
            items:
              type: array
              items:
                anyOf:
                - type: integer
                - type: string
                - type: 'null'
            maxItems: 25
            minItems: 4
          - type: array
            items:
              anyOf:
              - type: integer
              - type: string
              - type: 'null'
            maxItems: 625
            minItems: 4
        box:
          type: array
          items:
            type: integer
          description: A box's rows and columns. By default the most nearly square that is no taller than wide.
          maxItems: 2
          minItems: 2
        cages:
          type: array
          items:
            type: object
            additionalProperties: true
          description: A killer's cages, each with `cells` and `sum`. A cell is `r1c2`, a row and a column, or a place in reading order. They are applied if it is clear whether they count from 0 or from 1.
        candidates:
          anyOf:
          - type: string
          - type: array
            items:
              anyOf:
              - type: string
              - type: integer
              - type: array
                items:
                  type: integer
              - type: 'null'
          - type: array
            items:
              type: array
              items:
                anyOf:
                - type: string
                - type: integer
                - type: array
                  items:
                    type: integer
                - type: 'null'
          description: 'The digits that each cell may hold: for each cell, flat or in rows, a string, a list of numbers or `null` for any; or pencil marks as text. With `givens`, and on /hint, they are the player''s marks.'
        constraints:
          anyOf:
          - type: string
          - type: array
            items: {}
          - type: object
            additionalProperties: true
          description: Rules in another program's form, or their names. They are never applied.
        ignore_unknown_rules:
          type: boolean
          description: Answer without the rules that can't be applied. Otherwise a puzzle that states one, and is not unique without it, is refused with `bad_rule`.
        regions:
          anyOf:
          - type: string
          - type: array
            items:
              anyOf:
              - type: string
              - type: integer
          - type: array
            items:
              type: array
              items:
                anyOf:
                - type: string
                - type: integer
          description: 'In place of boxes: a label for each cell, or `none` for a Latin square.'
        rules:
          type: array
          items:
            $ref: '#/components/schemas/Rule'
          description: Rules beside those of rows, columns and regions.
          maxItems: 2000
        size:
          anyOf:
          - type: integer
            maximum: 25
            minimum: 4
          - type: string
            enum:
            - auto
          description: How many cells a row has; 9 by default. `auto` takes it from the board.
        symbols:
          type: string
          description: 'The character of each digit, in order: as many different letters or digits as the size, in any script.'
          maxLength: 25
          minLength: 4
          pattern: ^[^\x00-\x2f\x3a-\x40\x5b-\x60\x7b-\x7f]*$
        variant:
          type: string
          description: Rules that have no fields, with commas between them, such as `diagonal,anti_king`.
    PuzzleObject:
      type: object
      description: A puzzle of any size and rules. Every route that takes a board takes it as it is, as the whole body or as `board`. `constraints` names its rules that are not applied.
      required:
      - size
      - board
      properties:
        board:
          type: string
        box:
          type: array
          items:
            type: integer
          description: A box's rows and columns. By default the most nearly square that is no taller than wide.
          maxItems: 2
          minItems: 2
        candidates:
          type: array
          items:
            type: array
            items:
              type: integer
        constraints:
          type: array
          items:
            type: string
        regions:
          type: string
        rules:
          type: array
          items:
            $ref: '#/components/schemas/Rule'
          description: Rules beside those of rows, columns and regions.
          maxItems: 2000
        size:
          type: integer
    RateRequest:
      type: object
      properties:
        board:
          $ref: '#/components/schemas/BoardInput'
          description: The puzzle. With `givens`, those are rated in the board's place.
        box:
          type: array
          items:
            type: integer
          description: A box's rows and columns. By default the most nearly square that is no taller than wide.
          maxItems: 2
          minItems: 2
        cages:
          type: array
          items:
            type: object
            additionalProperties: true
          description: A killer's cages, each with `cells` and `sum`. A cell is `r1c2`, a row and a column, or a place in reading order. They are applied if it is clear whether they count from 0 or from 1.
        candidates:
          anyOf:
          - type: string
          - type: array
            items:
              anyOf:
              - type: string
              - type: integer
              - type: array
                items:
                  type: integer
              - type: 'null'
          - type: array
            items:
              type: array
              items:
                anyOf:
                - type: string
                - type: integer
                - type: array
                  items:
                    type: integer
                - type: 'null'
          description: 'The digits that each cell may hold: for each cell, flat or in rows, a string, a list of numbers or `null` for any; or pencil marks as text. With `givens`, and on /hint, they are the player''s marks.'
        constraints:
          anyOf:
          - type: string
          - type: array
            items: {}
          - type: object
            additionalProperties: true
          description: Rules in another program's form, or their names. They are never applied.
        draft:
          type:
          - boolean
          - 'null'
          description: Rate a puzzle with several solutions by the steps that hold in all of them.
        givens:
          oneOf:
          - $ref: '#/components/schemas/BoardInput'
          - type: 'null'
          description: The puzzle that the player began from.
        ignore_unknown_rules:
          type: boolean
          description: Answer without the rules that can't be applied. Otherwise a puzzle that states one, and is not unique without it, is refused with `bad_rule`.
        regions:
          anyOf:
          - type: string
          - type: array
            items:
              anyOf:
              - type: string
              - type: integer
          - type: array
            items:
              type: array
              items:
                anyOf:
                - type: string
                - type: integer
          description: 'In place of boxes: a label for each cell, or `none` for a Latin square.'
        rules:
          type: array
          items:
            $ref: '#/components/schemas/Rule'
          description: Rules beside those of rows, columns and regions.
          maxItems: 2000
        size:
          anyOf:
          - type: integer
            maximum: 25
            minimum: 4
          - type: string
            enum:
            - auto
          description: How many cells a row has; 9 by default. `auto` takes it from the board.
        steps:
          type:
          - boolean
          - 'null'
          description: Also give every step of the way to the solution.
        symbols:
          type: string
          description: 'The character of each digit, in order: as many different letters or digits as the size, in any script.'
          maxLength: 25
          minLength: 4
          pattern: ^[^\x00-\x2f\x3a-\x40\x5b-\x60\x7b-\x7f]*$
        variant:
          type: string
          description: Rules that have no fields, with commas between them, such as `diagonal,anti_king`.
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
    ReadError:
      type: object
      description: Why a board or a row could not be read.
      required:
      - code
      - detail
      properties:
        code:
          type: string
          description: A stable name for the cause.
        detail:
          type: string
          description: What is wrong and where. The wording may change.
    Reading:
      type: object
      description: How the file was read.
      required:
      - columns
      - lines_skipped
      - encoding
      properties:
        box:
          type:
          - array
          - 'null'
          items:
            type: integer
            minimum: 0
          description: A box's rows and columns, where the boards showed that they are not the usual ones.
        cells:
          oneOf:
          - $ref: '#/components/schemas/CellCoding'
          - type: 'null'
        columns:
          type: array
          items:
            type: string
          description: The other columns, which pass through in `fields`.
        compression:
          oneOf:
          - $ref: '#/components/schemas/Compression'
          - type: 'null'
        encoding:
          $ref: '#/components/schemas/Encoding'
        file_type:
          oneOf:
          - $ref: '#/components/schemas/FileType'
            description: For a file that is not text. Of a file in an archive, its own type if it has one.
          - type: 'null'
        header_line:
          type:
          - integer
          - 'null'
          format: int64
          description: The line that names the columns.
          minimum: 0
        layout:
          oneOf:
          - $ref: '#/components/schemas/Layout'
          - type: 'null'
        lines_skipped:
          type: integer
          format: int64
          description: 'Lines that hold no puzzle: titles, comments, blank lines and repeats of the header.'
          minimum: 0
        maps:
          oneOf:
          - $ref: '#/components/schemas/Maps'
          - type: 'null'
        member:
          type:
          - string
          - 'null'
          description: The member of the archive that was read.
        members_skipped:
          type: array
          items:
            type: string
          description: The first few JSON members, arrays, sheets or members of an archive that were not read.
        prediction_column:
          type:
          - string
          - 'null'
        puzzle_column:
          type:
          - string
          - 'null'
        regions_column:
          type:
          - string
          - 'null'
          description: The column that was found to hold a jigsaw's maps.
        separator:
          type:
          - string
          - 'null'
          description: What stands between a table's columns. A space means any run of spaces and tabs.
        sheet:
          type:
          - string
          - 'null'
          description: The sheet of the workbook that was read.
        size:
          type:
          - integer
          - 'null'
          description: How many cells a row of each board has, unless all are classic or they differ.
          minimum: 0
        solution_column:
          type:
          - string
          - 'null'
        solutions_follow:
          type: boolean
          description: Present if a full grid that follows a puzzle is taken for its solution, right or wrong.
    RenderRequest:
      type: object
      description: What to draw.
      properties:
        board:
          $ref: '#/components/schemas/BoardInput'
          description: The puzzle, or a game in progress. Digits that are not `givens` get another colour.
        box:
          type: array
          items:
            type: integer
          description: A box's rows and columns. By default the most nearly square that is no taller than wide.
          maxItems: 2
          minItems: 2
        cages:
          type: array
          items:
            type: object
            additionalProperties: true
          description: A killer's cages, each with `cells` and `sum`. A cell is `r1c2`, a row and a column, or a place in reading order. They are applied if it is clear whether they count from 0 or from 1.
        candidates:
          anyOf:
          - type: string
          - type: array
            items:
              anyOf:
              - type: string
              - type: integer
              - type: array
                items:
                  type: integer
              - type: 'null'
          - type: array
            items:
              type: array
              items:
                anyOf:
                - type: string
                - type: integer
                - type: array
                  items:
                    type: integer
                - type: 'null'
          description: 'The digits that each cell may hold: for each cell, flat or in rows, a string, a list of numbers or `null` for any; or pencil marks as text. With `givens`, and on /hint, they are the player''s marks.'
        caption:
          type:
          - boolean
          - 'null'
          description: Explain the rules under the board, as by default. The picture's `desc` always does.
        constraints:
          anyOf:
          - type: string
          - type: array
            items: {}
          - type: object
            additionalProperties: true
          description: Rules in another program's form, or their names. They are never applied.
        givens:
          oneOf:
          - $ref: '#/components/schemas/BoardInput'
          - type: 'null'
          description: The puzzle that the player began from.
        ignore_unknown_rules:
          type: boolean
          description: Answer without the rules that can't be applied. Otherwise a puzzle that states one, and is not unique without it, is refused with `bad_rule`.
        marks:
          type:
          - boolean
          - 'null'
          description: Pencil in the candidates that the board's digits leave.
        regions:
          anyOf:
          - type: string
          - type: array
            items:
              anyOf:
              - type: string
              - type: integer
          - type: array
            items:
              type: array
              items:
                anyOf:
                - type: string
                - type: integer
          description: 'In place of boxes: a label for each cell, or `none` for a Latin square.'
        rules:
          type: array
          items:
            $ref: '#/components/schemas/Rule'
          description: Rules beside those of rows, columns and regions.
          maxItems: 2000
        size:
          anyOf:
          - type: integer
            maximum: 25
            minimum: 4
          - type: string
            enum:
            - auto
          description: How many cells a row has; 9 by default. `auto` takes it from the board.
        solution:
          type:
          - boolean
          - 'null'
          description: Fill in the solution. If there is not exactly one, the picture says so instead.
        style:
          oneOf:
          - $ref: '#/components/schemas/Style'
            description: '`screen` by default.'
          - type: 'null'
        symbols:
          type: string
          description: 'The character of each digit, in order: as many different letters or digits as the size, in any script.'
          maxLength: 25
          minLength: 4
          pattern: ^[^\x00-\x2f\x3a-\x40\x5b-\x60\x7b-\x7f]*$
        title:
          type:
          - string
          - 'null'
          description: Words to write above the board.
          maxLength: 200
        variant:
          type: string
          description: Rules that have no fields, with commas between them, such as `diagonal,anti_king`.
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
    Repair:
      type: object
      description: Changes after which the board can be solved.
      required:
      - changes
      - board
      - status
      properties:
        board:
          $ref: '#/components/schemas/Board'
          description: The board after them.
        changes:
          type: array
          items:
            $ref: '#/components/schemas/Change'
          description: In reading order.
          maxItems: 81
          minItems: 1
        status:
          $ref: '#/components/schemas/Status'
          description: That board's status.
    RepairRequest:
      type: object
      properties:
        board:
          $ref: '#/components/schemas/BoardInput'
          description: A classic board. Every repair keeps the clues of `givens`.
        box:
          type: array
          items:
            type: integer
          description: A box's rows and columns. By default the most nearly square that is no taller than wide.
          maxItems: 2
          minItems: 2
        cages:
          type: array
          items:
            type: object
            additionalProperties: true
          description: A killer's cages, each with `cells` and `sum`. A cell is `r1c2`, a row and a column, or a place in reading order. They are applied if it is clear whether they count from 0 or from 1.
        candidates:
          anyOf:
          - type: string
          - type: array
            items:
              anyOf:
              - type: string
              - type: integer
              - type: array
                items:
                  type: integer
              - type: 'null'
          - type: array
            items:
              type: array
              items:
                anyOf:
                - type: string
                - type: integer
                - type: array
                  items:
                    type: integer
                - type: 'null'
          description: 'The digits that each cell may hold: for each cell, flat or in rows, a string, a list of numbers or `null` for any; or pencil marks as text. With `givens`, and on /hint, they are the player''s marks.'
        constraints:
          anyOf:
          - type: string
          - type: array
            items: {}
          - type: object
            additionalProperties: true
          description: Rules in another program's form, or their names. They are never applied.
        givens:
          oneOf:
          - $ref: '#/components/schemas/BoardInput'
          - type: 'null'
          description: The puzzle that the player began from.
        ignore_unknown_rules:
          type: boolean
          description: Answer without the rules that can't be applied. Otherwise a puzzle that states one, and is not unique without it, is refused with `bad_rule`.
        regions:
          anyOf:
          - type: string
          - type: array
            items:
              anyOf:
              - type: string
              - type: integer
          - type: array
            items:
              type: array
              items:
                anyOf:
                - type: string
                - type: integer
          description: 'In place of boxes: a label for each cell, or `none` for a Latin square.'
        rules:
          type: array
          items:
            $ref: '#/components/schemas/Rule'
          description: Rules beside those of rows, columns and regions.
          maxItems: 2000
        size:
          anyOf:
          - type: integer
            maximum: 25
            minimum: 4
          - type: string
            enum:
            - auto
          description: How many cells a row has; 9 by default. `auto` takes it from the board.
        symbols:
          type: string
          description: 'The character of each digit, in order: as many different letters or digits as the size, in any script.'
          maxLength: 25
          minLength: 4
          pattern: ^[^\x00-\x2f\x3a-\x40\x5b-\x60\x7b-\x7f]*$
        variant:
          type: string
          description: Rules that have no fields, with commas between them, such as `diagonal,anti_king`.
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
    Repairs:
      type: object
      description: A board's status, and the ways to repair it.
      required:
      - status
      - repairs
      - stopped_early
      properties:
        detail:
          type: string
          description: Why the list is empty or was cut short.
        repairs:
          type: array
          items:
            $ref: '#/components/schemas/Repair'
          description: Smallest first. Empty if the board is `unique`, or if no repair was found.
          maxItems: 100
        status:
          $ref: '#/components/schemas/Status'
          description: That of the board as it was given.
        stopped_early:
          type: boolean
          description: |-
            Whether a limit cut the search or the list short, so that there may be other repairs as
            small as these, or smaller.
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/Warning'
          description: What was not applied, such as a link's rules in words.
    RowLine:
      type: object
      description: The answer for one puzzle of the file.
      required:
      - index
      - line
      - status
      properties:
        canonical:
          $ref: '#/components/schemas/Board'
          description: 'With `canonical=true`: the least of the puzzle''s rearrangements, the same in every release.'
        cell_accuracy:
          type: number
          format: double
          description: The share of the puzzle's blanks that the prediction fills rightly.
        check:
          $ref: '#/components/schemas/Check'
        check_detail:
          type: string
          description: Why it is wrong.
        conflicts:
          type: array
          items:
            $ref: '#/components/schemas/Conflict'
        duplicate_of:
          type: integer
          format: int64
          description: 'With `duplicates`: the `index` of the first such row.'
          minimum: 0
        error:
          $ref: '#/components/schemas/ReadError'
        fields:
          type: object
          description: The row's other columns, as text.
          additionalProperties:
            type: string
          propertyNames:
            type: string
        given_solution:
          type: string
          description: The file's solution, when it is wrong.
        grade:
          $ref: '#/components/schemas/Check'
          description: 'With `prediction_column`: `correct` for any legal completion of the puzzle.'
        index:
          type: integer
          format: int64
          description: The puzzle's place in the file, from 1.
          minimum: 0
        leak_of:
          type: integer
          format: int64
          description: 'With the command line''s `--against`: the `index` of the first equivalent row in that file.'
          minimum: 0
        level:
          type: string
        line:
          type: integer
          format: int64
          description: The line on which it starts.
          minimum: 0
        lower_bound:
          type: boolean
          description: True when the puzzle needed trial and error, and so is at least this hard.
        other_solution:
          $ref: '#/components/schemas/Grid'
        predicted:
          $ref: '#/components/schemas/Grid'
          description: The grid that was graded. It is left out where the prediction gives no answer.
        puzzle:
          $ref: '#/components/schemas/Grid'
        rating:
          type: number
          format: double
          description: With `rate=true`, on a unique row.
        solution:
          $ref: '#/components/schemas/Grid'
        status:
          type: string
          description: As from `/solve`, or `error` for a row that can't be read.
        steps:
          type: array
          items:
            $ref: '#/components/schemas/Step'
          description: 'With `steps=true`, on a unique row: the way to its solution.'
        text:
          type: string
          description: The start of what could not be read.
    Rule:
      oneOf:
      - type: object
        required:
        - type
        properties:
          type:
            type: string
            enum:
            - diagonal
          which:
            type: string
            enum:
            - main
            - anti
            - both
        additionalProperties: false
      - type: object
        required:
        - type
        properties:
          type:
            type: string
            enum:
            - windoku
            - disjoint_groups
            - anti_knight
            - anti_king
            - no_xv
        additionalProperties: false
      - type: object
        required:
        - type
        properties:
          type:
            type: string
            enum:
            - non_consecutive
            - no_ratio
          value:
            type: integer
            minimum: 0
        additionalProperties: false
      - type: object
        required:
        - cells
        - type
        properties:
          cells:
            type: array
            items:
              $ref: '#/components/schemas/CellInput'
          type:
            type: string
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
        additionalProperties: false
      - type: object
        required:
        - cells
        - digits
        - type
        properties:
          cells:
            type: array
            items:
              $ref: '#/components/schemas/CellInput'
          digits:
            type: array
            items:
              type: integer
              minimum: 0
          type:
            type: string
            enum:
            - one_of
            - contains
        additionalProperties: false
      - type: object
        required:
        - cells
        - type
        properties:
          cells:
            type: array
            items:
              $ref: '#/components/schemas/CellInput'
          type:
            type: string
            enum:
            - cage
            - difference
            - ratio
            - whisper
            - lockout
          value:
            type: integer
            minimum: 0
        additionalProperties: false
      - type: object
        required:
        - cells
        - value
        - type
        properties:
          cells:
            type: array
            items:
              $ref: '#/components/schemas/CellInput'
          type:
            type: string
            enum:
            - sum
            - sandwich
            - skyscraper
            - x_sum
            - numbered_room
          value:
            type: integer
            minimum: 0
        additionalProperties: false
      - type: object
        required:
        - cells
        - bulb
        - type
        properties:
          bulb:
            type: array
            items:
              $ref: '#/components/schemas/CellInput'
          cells:
            type: array
            items:
              $ref: '#/components/schemas/CellInput'
          type:
            type: string
            enum:
            - arrow
        additionalProperties: false
      - type: object
        required:
        - cells
        - type
        properties:
          cells:
            type: array
            items:
              $ref: '#/components/schemas/CellInput'
          slow:
            type: boolean
          type:
            type: string
            enum:
            - thermo
        additionalProperties: false
      - type: object
        required:
        - cells
        - along
        - type
        properties:
          along:
            type: string
            enum:
            - row
            - column
          cells:
            type: array
            items:
              $ref: '#/components/schemas/CellInput'
          type:
            type: string
            enum:
            - indexer
        additionalProperties: false
      - type: object
        required:
        - cells
        - groups
        - type
        properties:
          cells:
            type: array
            items:
              $ref: '#/components/schemas/CellInput'
          groups:
            anyOf:
            - type: string
              enum:
              - parity
              - modular
              - entropy
            - type: array
              items:
                type: array
                items:
                  type: integer
                  minimum: 0
          type:
            type: string
            enum:
            - group_line
        additionalProperties: false
      - type: object
        required:
        - groups
        - type
        properties:
          groups:
            anyOf:
            - type: string
              enum:
              - parity
              - modular
              - entropy
            - type: array
              items:
                type: array
                items:
                  type: integer
                  minimum: 0
          type:
            type: string
            enum:
            - group_blocks
        additionalProperties: false
      - type: object
        required:
        - cells
        - digits
        - counts
        - type
        properties:
          cells:
            type: array
            items:
              $ref: '#/components/schemas/CellInput'
          counts:
            type: array
            items:
              type: integer
              minimum: 0
          digits:
            type: array
            items:
              type: integer
              minimum: 0
          type:
            type: string
            enum:
            - look_and_say
        additionalProperties: false
      - type: object
        required:
        - sets
        - type
        properties:
          sets:
            type: array
            items:
              type: array
              items:
                $ref: '#/components/schemas/CellInput'
          type:
            type: string
            enum:
            - equal_sums
            - clone
        additionalProperties: false
      - type: object
        required:
        - of
        - value
        - type
        properties:
          except:
            type: array
            items:
              type: array
              items:
                $ref: '#/components/schemas/CellInput'
          of:
            type: string
            enum:
            - difference
            - ratio
            - sum
          type:
            type: string
            enum:
            - negative
          value:
            type: integer
            minimum: 0
        additionalProperties: false
      description: One rule. Its `type` says which fields it has, and docs/variants.md what it means.
    ShareRequest:
      type: object
      properties:
        author:
          type:
          - string
          - 'null'
          description: Its setter. Without it, a link's own is kept.
          maxLength: 200
        board:
          $ref: '#/components/schemas/BoardInput'
        box:
          type: array
          items:
            type: integer
          description: A box's rows and columns. By default the most nearly square that is no taller than wide.
          maxItems: 2
          minItems: 2
        cages:
          type: array
          items:
            type: object
            additionalProperties: true
          description: A killer's cages, each with `cells` and `sum`. A cell is `r1c2`, a row and a column, or a place in reading order. They are applied if it is clear whether they count from 0 or from 1.
        candidates:
          anyOf:
          - type: string
          - type: array
            items:
              anyOf:
              - type: string
              - type: integer
              - type: array
                items:
                  type: integer
              - type: 'null'
          - type: array
            items:
              type: array
              items:
                anyOf:
                - type: string
                - type: integer
                - type: array
                  items:
                    type: integer
                - type: 'null'
          description: 'The digits that each cell may hold: for each cell, flat or in rows, a string, a list of numbers or `null` for any; or pencil marks as text. With `givens`, and on /hint, they are the player''s marks.'
        constraints:
          anyOf:
          - type: string
          - type: array
            items: {}
          - type: object
            additionalProperties: true
          description: Rules in another program's form, or their names. They are never applied.
        ignore_unknown_rules:
          type: boolean
          description: Answer without the rules that can't be applied. Otherwise a puzzle that states one, and is not unique without it, is refused with `bad_rule`.
        regions:
          anyOf:
          - type: string
          - type: array
            items:
              anyOf:
              - type: string
              - type: integer
          - type: array
            items:
              type: array
              items:
                anyOf:
                - type: string
                - type: integer
          description: 'In place of boxes: a label for each cell, or `none` for a Latin square.'
        rules:
          type: array
          items:
            $ref: '#/components/schemas/Rule'
          description: Rules beside those of rows, columns and regions.
          maxItems: 2000
        size:
          anyOf:
          - type: integer
            maximum: 25
            minimum: 4
          - type: string
            enum:
            - auto
          description: How many cells a row has; 9 by default. `auto` takes it from the board.
        symbols:
          type: string
          description: 'The character of each digit, in order: as many different letters or digits as the size, in any script.'
          maxLength: 25
          minLength: 4
          pattern: ^[^\x00-\x2f\x3a-\x40\x5b-\x60\x7b-\x7f]*$
        title:
          type:
          - string
          - 'null'
          description: The puzzle's name. Without it, a link's own is kept.
          maxLength: 200
        variant:
          type: string
          description: Rules that have no fields, with commas between them, such as `diagonal,anti_king`.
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
    Solution:
      type: object
      description: A board's status, with the solutions or conflicts that show it.
      required:
      - status
      properties:
        conflicts:
          type: array
          items:
            $ref: '#/components/schemas/Conflict'
          description: The rules that an `invalid` board breaks.
        count:
          type: integer
          format: int64
          description: How many solutions were found. An `undecided` board has no count.
          minimum: 0
        count_exact:
          type: boolean
          description: False if counting stopped early, so that there may be more.
        other_solution:
          $ref: '#/components/schemas/Grid'
          description: A second solution of a `multiple` board.
        solution:
          $ref: '#/components/schemas/Grid'
          description: A solution, checked against the rules and the clues.
        solution_grid:
          type: array
          items:
            type: array
            items:
              type: integer
              format: int32
              minimum: 0
          description: '`solution`, as rows of numbers from 1.'
        solutions:
          type: array
          items:
            $ref: '#/components/schemas/Grid'
          description: As many different solutions as were asked for, or as were found. It starts with the two above.
        status:
          $ref: '#/components/schemas/Status'
          description: How many solutions it has.
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/Warning'
          description: What was not applied or not given, such as a link's rules in words.
    SolveRequest:
      type: object
      properties:
        board:
          $ref: '#/components/schemas/BoardInput'
        box:
          type: array
          items:
            type: integer
          description: A box's rows and columns. By default the most nearly square that is no taller than wide.
          maxItems: 2
          minItems: 2
        cages:
          type: array
          items:
            type: object
            additionalProperties: true
          description: A killer's cages, each with `cells` and `sum`. A cell is `r1c2`, a row and a column, or a place in reading order. They are applied if it is clear whether they count from 0 or from 1.
        candidates:
          anyOf:
          - type: string
          - type: array
            items:
              anyOf:
              - type: string
              - type: integer
              - type: array
                items:
                  type: integer
              - type: 'null'
          - type: array
            items:
              type: array
              items:
                anyOf:
                - type: string
                - type: integer
                - type: array
                  items:
                    type: integer
                - type: 'null'
          description: 'The digits that each cell may hold: for each cell, flat or in rows, a string, a list of numbers or `null` for any; or pencil marks as text. With `givens`, and on /hint, they are the player''s marks.'
        constraints:
          anyOf:
          - type: string
          - type: array
            items: {}
          - type: object
            additionalProperties: true
          description: Rules in another program's form, or their names. They are never applied.
        count_limit:
          type:
          - integer
          - 'null'
          format: int64
          description: Stop counting solutions at this many; 2 by default.
          maximum: 1000000
          minimum: 2
        ignore_unknown_rules:
          type: boolean
          description: Answer without the rules that can't be applied. Otherwise a puzzle that states one, and is not unique without it, is refused with `bad_rule`.
        regions:
          anyOf:
          - type: string
          - type: array
            items:
              anyOf:
              - type: string
              - type: integer
          - type: array
            items:
              type: array
              items:
                anyOf:
                - type: string
                - type: integer
          description: 'In place of boxes: a label for each cell, or `none` for a Latin square.'
        rules:
          type: array
          items:
            $ref: '#/components/schemas/Rule'
          description: Rules beside those of rows, columns and regions.
          maxItems: 2000
        size:
          anyOf:
          - type: integer
            maximum: 25
            minimum: 4
          - type: string
            enum:
            - auto
          description: How many cells a row has; 9 by default. `auto` takes it from the board.
        solutions:
          type:
          - integer
          - 'null'
          format: int64
          description: List up to this many solutions.
          maximum: 1000
          minimum: 1
        symbols:
          type: string
          description: 'The character of each digit, in order: as many different letters or digits as the size, in any script.'
          maxLength: 25
          minLength: 4
          pattern: ^[^\x00-\x2f\x3a-\x40\x5b-\x60\x7b-\x7f]*$
        variant:
          type: string
          description: Rules that have no fields, with commas between them, such as `diagonal,anti_king`.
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
    Status:
      type: string
      description: |-
        How many solutions a board has: one (`unique`), two or more (`multiple`), none (`unsolvable`),
        none because its clues break a rule (`invalid`), or unknown at the work limit (`undecided`).
      enum:
      - unique
      - multiple
      - unsolvable
      - invalid
      - undecided
    Step:
      type: object
      description: One piece of reasoning. It may rest on the eliminations of the steps before it.
      required:
      - technique
      - explanation
      - cells
      - placements
      - eliminations
      properties:
        cells:
          type: array
          items:
            $ref: '#/components/schemas/Cell'
          description: The cells that form the pattern.
        eliminations:
          type: array
          items:
            $ref: '#/components/schemas/CellDigit'
          description: The candidates that the step rules out, besides those that a placed digit sees.
        explanation:
          type: string
          description: The reasoning in English, where `r4c2` is row 4, column 2.
          example: In row 4, 7 can only go in column 2.
        links:
          type: array
          items:
            $ref: '#/components/schemas/Link'
          description: A chain's links, in the order of the explanation.
        moves:
          type: array
          items:
            $ref: '#/components/schemas/Move'
          description: |-
            A supposition's moves, in the order of the explanation: the digit that is supposed, what
            follows from it, and the contradiction. None of them is true of the board.
        placements:
          type: array
          items:
            $ref: '#/components/schemas/CellDigit'
          description: The digits that the step places.
        rating:
          type: number
          format: double
          description: |-
            How hard the step is, on Sukaku Explainer's revised scale.
            Only a classic puzzle has ratings.
          example: 1.5
          minimum: 1
        technique:
          type: string
          description: The technique's name. Later releases may add names.
          example: hidden_single
    Style:
      type: string
      description: What a picture is for.
      enum:
      - screen
      - print
    Summary:
      allOf:
      - $ref: '#/components/schemas/Totals'
      - type: object
        required:
        - unchecked
        - elapsed_ms
        properties:
          elapsed_ms:
            type: number
            format: double
            description: Since the request began, upload included.
          input:
            $ref: '#/components/schemas/Reading'
            description: How the file was read. A progress line leaves it out.
          unchecked:
            type: integer
            format: int64
            description: Readable rows that have no solution, in a file that has solutions.
            minimum: 0
          warnings:
            type: array
            items:
              $ref: '#/components/schemas/Warning'
            description: What the file holds that was neither solved nor checked, and what else was left undone.
      description: The totals so far or at the end, with the time taken.
    Symmetry:
      type: string
      description: |-
        The pattern of the clues, cages and jigsaw regions: `rotational` looks the same upside down, and
        `mirror` is the same on the left as on the right.
      enum:
      - none
      - rotational
      - mirror
    Totals:
      type: object
      description: How many rows there were, by status and by check.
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
      properties:
        correct:
          type: integer
          format: int64
          description: Rows whose given solution is right.
          minimum: 0
        duplicates:
          type: integer
          format: int64
          description: 'With `duplicates`: rows that repeat an earlier one.'
          minimum: 0
        error:
          type: integer
          format: int64
          description: Rows that could not be read, or whose status depends on a rule that was not applied.
          minimum: 0
        grades:
          $ref: '#/components/schemas/Grades'
          description: With `prediction_column`.
        invalid:
          type: integer
          format: int64
          minimum: 0
        leaks:
          type: integer
          format: int64
          description: 'With the command line''s `--against`: rows that the other file has.'
          minimum: 0
        multiple:
          type: integer
          format: int64
          minimum: 0
        rows:
          type: integer
          format: int64
          minimum: 0
        undecided:
          type: integer
          format: int64
          minimum: 0
        unique:
          type: integer
          format: int64
          minimum: 0
        unsolvable:
          type: integer
          format: int64
          minimum: 0
        wrong:
          type: integer
          format: int64
          description: Rows whose given solution is not.
          minimum: 0
    ValidateRequest:
      type: object
      properties:
        board:
          $ref: '#/components/schemas/BoardInput'
          description: The puzzle, or a game in progress. With `givens`, mistakes are found.
        box:
          type: array
          items:
            type: integer
          description: A box's rows and columns. By default the most nearly square that is no taller than wide.
          maxItems: 2
          minItems: 2
        cages:
          type: array
          items:
            type: object
            additionalProperties: true
          description: A killer's cages, each with `cells` and `sum`. A cell is `r1c2`, a row and a column, or a place in reading order. They are applied if it is clear whether they count from 0 or from 1.
        candidates:
          anyOf:
          - type: string
          - type: array
            items:
              anyOf:
              - type: string
              - type: integer
              - type: array
                items:
                  type: integer
              - type: 'null'
          - type: array
            items:
              type: array
              items:
                anyOf:
                - type: string
                - type: integer
                - type: array
                  items:
                    type: integer
                - type: 'null'
          description: 'The digits that each cell may hold: for each cell, flat or in rows, a string, a list of numbers or `null` for any; or pencil marks as text. With `givens`, and on /hint, they are the player''s marks.'
        constraints:
          anyOf:
          - type: string
          - type: array
            items: {}
          - type: object
            additionalProperties: true
          description: Rules in another program's form, or their names. They are never applied.
        givens:
          oneOf:
          - $ref: '#/components/schemas/BoardInput'
          - type: 'null'
          description: The puzzle that the player began from.
        ignore_unknown_rules:
          type: boolean
          description: Answer without the rules that can't be applied. Otherwise a puzzle that states one, and is not unique without it, is refused with `bad_rule`.
        marks:
          type:
          - boolean
          - 'null'
          description: Also give the `candidates` that the board's digits leave.
        regions:
          anyOf:
          - type: string
          - type: array
            items:
              anyOf:
              - type: string
              - type: integer
          - type: array
            items:
              type: array
              items:
                anyOf:
                - type: string
                - type: integer
          description: 'In place of boxes: a label for each cell, or `none` for a Latin square.'
        rules:
          type: array
          items:
            $ref: '#/components/schemas/Rule'
          description: Rules beside those of rows, columns and regions.
          maxItems: 2000
        size:
          anyOf:
          - type: integer
            maximum: 25
            minimum: 4
          - type: string
            enum:
            - auto
          description: How many cells a row has; 9 by default. `auto` takes it from the board.
        symbols:
          type: string
          description: 'The character of each digit, in order: as many different letters or digits as the size, in any script.'
          maxLength: 25
          minLength: 4
          pattern: ^[^\x00-\x2f\x3a-\x40\x5b-\x60\x7b-\x7f]*$
        variant:
          type: string
          description: Rules that have no fields, with commas between them, such as `diagonal,anti_king`.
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
    Validation:
      type: object
      description: What is right and wrong with a board as it stands.
      required:
      - board
      - valid
      - complete
      - clues
      - conflicts
      properties:
        author:
          type: string
          description: Its setter, as the link names them.
        board:
          $ref: '#/components/schemas/Grid'
          description: The board as it was read.
        candidates:
          type: array
          items:
            type: string
          description: 'With `marks`: for each cell its digit, or else the digits that no other cell''s rules out.'
        changed_givens:
          type: array
          items:
            $ref: '#/components/schemas/Cell'
          description: 'With `givens`: the givens that were changed or erased.'
        clues:
          type: integer
          description: How many cells are filled.
          minimum: 0
        complete:
          type: boolean
          description: There are no blanks.
        conflicts:
          type: array
          items:
            $ref: '#/components/schemas/Conflict'
          description: One for each unit and digit that repeats in it, and for each broken rule.
        mistakes:
          type: array
          items:
            $ref: '#/components/schemas/Cell'
          description: 'With `givens` that have one solution: the filled cells that differ from it.'
        puzzle:
          $ref: '#/components/schemas/PuzzleObject'
          description: |-
            A puzzle that is not classic: its size, regions, marks and rules as read. Rules that were
            not applied are named in its `constraints`.
        ruleset:
          type: string
          description: The link's rules in words.
        title:
          type: string
          description: The title that the puzzle's link gives it.
        valid:
          type: boolean
          description: No rule is broken. That does not mean that the board can be solved.
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/Warning'
          description: What was not applied or not given, such as a link's rules in words.
    Variant:
      type: string
      description: The kinds of puzzle that can be made, besides plain ones.
      enum:
      - diagonal
      - windoku
      - anti_knight
      - anti_king
      - jigsaw
      - killer
    Warning:
      type: object
      description: Something that a caller may have expected to be read, solved or checked, and that was not.
      required:
      - code
      - detail
      properties:
        code:
          type: string
          description: A stable name for the cause. New ones may be added.
        detail:
          type: string
          description: What was not done, and where. The wording may change.
tags:
- name: boards
  description: Questions about one board.
- name: files
  description: Files of puzzles.
- name: operations
  description: Probes, metrics and this description.
