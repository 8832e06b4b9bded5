openapi: 3.1.0
info:
  title: Evenkeel
  version: 0.1.0
  summary: Tells whether a board game is fair, and which change of rules would make it so.
  description: |
    Each question takes a JSON body by POST, or the same request as a query string by GET. In a query a dot
    nests and a comma lists: `strategy.second=mirror`, `fish_start=5,6,7,8`, `vary.board_length=7..15`.

    The schemas give each request's clean form. The server also takes it as people type it: `1e6` or `"1000"` for an
    integer, any letter case in a name or a keyword, `null` for the default, UTF-16, or a form body. What is unknown,
    given twice, ambiguous or out of range is an error, and is never ignored or clamped.

    The same request and seed give the same reply from the same version, `meta` aside. A later release may add members
    to a reply. Every reply has an `X-Request-Id` header, which the server's log carries too.
servers:
  - url: /
security:
  - {}
  - token: []
tags:
  - { name: Questions, description: Answered while the client waits. }
  - { name: Games, description: What can be played. }
  - { name: Jobs, description: Long work that survives a restart. }
  - { name: Operations, description: "Probes, metrics, this document, the manual and the dashboard." }

paths:
  /v1/simulate:
    summary: Play many games, and say whether the game is fair
    post:
      operationId: simulate
      tags: [Questions]
      requestBody:
        content:
          application/json:
            schema: { $ref: "#/components/schemas/SimulateRequest" }
            example: { board_length: 11, colours: 6, fishers: 2, games: 100000 }
      responses: &report
        "200":
          description: The report.
          content: { application/json: { schema: { $ref: "#/components/schemas/Report" } } }
        <<: &refusals
          "400": { $ref: "#/components/responses/BadRequest" }
          "413": { $ref: "#/components/responses/TooLarge" }
          "422": { $ref: "#/components/responses/BeyondLimit" }
          <<: &guarded
            "401": { $ref: "#/components/responses/Unauthorized" }
            "403": { $ref: "#/components/responses/Forbidden" }
            "503": { $ref: "#/components/responses/Unavailable" }
            default: { $ref: "#/components/responses/OtherProblem" }
    get:
      operationId: simulateByQuery
      tags: [Questions]
      parameters:
        - <<: &query
            name: request
            in: query
            description: The fields of the POST body, each as a parameter of its own.
            style: form
            explode: true
          schema: { $ref: "#/components/schemas/SimulateRequest" }
      responses: *report

  /v1/solve:
    summary: Give the same report exactly, without playing
    post:
      operationId: solve
      tags: [Questions]
      requestBody:
        content:
          application/json:
            schema: { $ref: "#/components/schemas/SolveRequest" }
            example: { preset: box, strategy: best }
      responses: *report
    get:
      operationId: solveByQuery
      tags: [Questions]
      parameters: [{ <<: *query, schema: { $ref: "#/components/schemas/SolveRequest" } }]
      responses: *report

  /v1/sweep:
    summary: Report on every combination of some rules
    post:
      operationId: sweep
      tags: [Questions]
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/SweepRequest" }
            example: { vary: { board_length: { from: 7, to: 15, step: 2 }, tie: [fish, draw] } }
      responses: &sweep
        "200":
          description: "A row for each combination. `format=csv` or `Accept: text/csv` gives CSV."
          content:
            application/json: { schema: { $ref: "#/components/schemas/Sweep" } }
            text/csv: { schema: { $ref: "#/components/schemas/Csv" } }
        <<: *refusals
    get:
      operationId: sweepByQuery
      tags: [Questions]
      parameters: [{ <<: *query, schema: { $ref: "#/components/schemas/SweepRequest" } }]
      responses: *sweep

  /v1/tune:
    summary: Find the smallest rule changes that reach a target
    post:
      operationId: tune
      tags: [Questions]
      requestBody:
        content:
          application/json:
            schema: { $ref: "#/components/schemas/TuneRequest" }
            example: { require: { turns.p90: { max: 45 } }, top: 3 }
      responses: &tuning
        "200":
          description: "The best candidates. `format=csv` or `Accept: text/csv` gives them as CSV."
          content:
            application/json: { schema: { $ref: "#/components/schemas/Tuning" } }
            text/csv: { schema: { $ref: "#/components/schemas/Csv" } }
        <<: *refusals
    get:
      operationId: tuneByQuery
      tags: [Questions]
      parameters: [{ <<: *query, schema: { $ref: "#/components/schemas/TuneRequest" } }]
      responses: *tuning

  /v1/replay:
    summary: Show one game, move by move
    post:
      operationId: replay
      tags: [Questions]
      requestBody:
        content:
          application/json:
            schema: { $ref: "#/components/schemas/ReplayRequest" }
            example: { seed: 7 }
      responses: &replay
        "200":
          description: The game.
          content: { application/json: { schema: { $ref: "#/components/schemas/Replay" } } }
        <<: *refusals
    get:
      operationId: replayByQuery
      tags: [Questions]
      parameters: [{ <<: *query, schema: { $ref: "#/components/schemas/ReplayRequest" } }]
      responses: *replay

  /v1/symmetry:
    summary: Check whether copying the opponent decides the game
    description: A game that cannot be checked gets 422, never an empty list.
    post:
      operationId: symmetry
      tags: [Questions]
      requestBody:
        content:
          application/json:
            schema: { $ref: "#/components/schemas/SymmetryRequest" }
            example: { game: five-colours }
      responses: &symmetry
        "200":
          description: The mirror strategies that hold, and why the others fail.
          content: { application/json: { schema: { $ref: "#/components/schemas/Symmetry" } } }
        <<: *refusals
    get:
      operationId: symmetryByQuery
      tags: [Questions]
      parameters: [{ <<: *query, schema: { $ref: "#/components/schemas/SymmetryRequest" } }]
      responses: *symmetry

  /v1/profile:
    summary: Tell luck from skill, and measure the drama
    post:
      operationId: profile
      tags: [Questions]
      requestBody:
        content:
          application/json:
            schema: { $ref: "#/components/schemas/ProfileRequest" }
            example: { preset: box }
      responses: &profile
        "200":
          description: The profile.
          content: { application/json: { schema: { $ref: "#/components/schemas/Profile" } } }
        <<: *refusals
    get:
      operationId: profileByQuery
      tags: [Questions]
      parameters: [{ <<: *query, schema: { $ref: "#/components/schemas/ProfileRequest" } }]
      responses: *profile

  /v1/impact:
    summary: Find the options that a side cannot do without, or should never take
    post:
      operationId: impact
      tags: [Questions]
      requestBody:
        content:
          application/json:
            schema: { $ref: "#/components/schemas/ImpactRequest" }
            example: { game: clans }
      responses: &impact
        "200":
          description: "What each option is worth. `format=csv` or `Accept: text/csv` gives CSV."
          content:
            application/json: { schema: { $ref: "#/components/schemas/Impact" } }
            text/csv: { schema: { $ref: "#/components/schemas/Csv" } }
        <<: *refusals
    get:
      operationId: impactByQuery
      tags: [Questions]
      parameters: [{ <<: *query, schema: { $ref: "#/components/schemas/ImpactRequest" } }]
      responses: *impact

  /v1/tournament:
    summary: Play strategies against each other
    post:
      operationId: tournament
      tags: [Questions]
      requestBody:
        content:
          application/json:
            schema: { $ref: "#/components/schemas/TournamentRequest" }
            example: { game: pig, rules: { goal: 20 } }
      responses: &tournament
        "200":
          description: "The matrix and the ranking. `format=csv` or `Accept: text/csv` gives CSV."
          content:
            application/json: { schema: { $ref: "#/components/schemas/Tournament" } }
            text/csv: { schema: { $ref: "#/components/schemas/Csv" } }
        <<: *refusals
    get:
      operationId: tournamentByQuery
      tags: [Questions]
      parameters: [{ <<: *query, schema: { $ref: "#/components/schemas/TournamentRequest" } }]
      responses: *tournament

  /v1/games:
    get:
      operationId: listGames
      summary: List the games that come with the program
      tags: [Games]
      responses:
        "200":
          description: Every game. The first is the default.
          content:
            application/json:
              schema:
                type: object
                required: [games]
                properties:
                  games: { type: array, items: { $ref: "#/components/schemas/Game" } }
        <<: *guarded
    post:
      operationId: describeScript
      summary: Describe a game given as a script
      tags: [Games]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              allOf:
                - $ref: "#/components/schemas/GameFields"
                - anyOf: [{ required: [script] }, { required: [game] }]
      responses: &game
        "200":
          description: The game. Its sides are those under the preset and rules given.
          content: { application/json: { schema: { $ref: "#/components/schemas/Game" } } }
        <<: *refusals

  /v1/games/{name}:
    get:
      operationId: describeGame
      summary: Describe one game
      tags: [Games]
      parameters:
        - { name: name, in: path, required: true, schema: { type: string }, example: fish-race }
        - { name: preset, in: query, schema: { type: string } }
        - <<: *query
          name: rules
          description: Any rules, each as a parameter of its own.
          schema: { $ref: "#/components/schemas/Rules" }
      responses:
        <<: *game
        "404": { $ref: "#/components/responses/NotFound" }

  /v1/jobs:
    post:
      operationId: startJob
      summary: Start any question as a job
      description: The job is on disk before the reply. It has no time limit, and more room than a direct request.
      tags: [Jobs]
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/JobRequest" }
            example: { task: simulate, games: 10000000000 }
      responses:
        "202":
          description: Accepted.
          headers:
            Location: { description: The job's path., required: true, schema: { type: string } }
          content: { application/json: { schema: { $ref: "#/components/schemas/Job" } } }
        <<: *refusals
    get:
      operationId: listJobs
      summary: List jobs, the newest first
      tags: [Jobs]
      parameters:
        - { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 1000, default: 50 } }
        - { name: after, in: query, description: The `next` of the page before., schema: { type: string } }
        - { name: status, in: query, schema: { $ref: "#/components/schemas/JobStatus" } }
        - name: requests
          in: query
          description: "`true` gives each job's request too. A page then ends once it has passed 4 MiB."
          schema: { type: boolean, default: false }
      responses:
        "200":
          description: One page of jobs, without their results.
          content:
            application/json:
              schema:
                type: object
                required: [jobs, next]
                properties:
                  jobs: { type: array, items: { $ref: "#/components/schemas/Job" } }
                  next: { type: [string, "null"], description: Null on the last page. }
        "400": { $ref: "#/components/responses/BadRequest" }
        <<: *guarded

  /v1/jobs/{id}:
    parameters: [{ $ref: "#/components/parameters/JobId" }]
    get:
      operationId: getJob
      summary: Get a job, with its result once it is done
      tags: [Jobs]
      parameters:
        - name: format
          in: query
          description: "`csv` gives the result alone: 404 until there is one, and 400 for a task without rows."
          schema: { $ref: "#/components/schemas/Format" }
      responses:
        "200":
          description: The job.
          content:
            application/json: { schema: { $ref: "#/components/schemas/Job" } }
            text/csv: { schema: { $ref: "#/components/schemas/Csv" } }
        <<: &missing
          "400": { $ref: "#/components/responses/BadRequest" }
          "404": { $ref: "#/components/responses/NotFound" }
          <<: *guarded
    delete:
      operationId: deleteJob
      summary: Cancel a live job, or remove one that has ended
      tags: [Jobs]
      parameters:
        - name: keep
          in: query
          description: "`true` only cancels: a job that has already ended is kept, and given back as it is."
          schema: { type: boolean, default: false }
      responses:
        "200":
          description: The job, now cancelled; or as it ended, if that came first.
          content: { application/json: { schema: { $ref: "#/components/schemas/Job" } } }
        "204": { description: "The job had ended, and is now removed." }
        <<: *missing

  /v1/jobs/{id}/events:
    parameters: [{ $ref: "#/components/parameters/JobId" }]
    get:
      operationId: followJob
      summary: Follow a job by server-sent events
      tags: [Jobs]
      parameters:
        - { name: Last-Event-ID, in: header, description: A browser sends it when it reconnects., schema: { type: string } }
      responses:
        "200":
          description: >-
            A `progress` event whenever the job has changed, and last a `done`, `failed` or `cancelled` event. Each
            one's data is the job, without its request and result.
          content: { text/event-stream: { schema: { type: string } } }
        "204": { description: "The client has seen the job's last event, and need not reconnect." }
        <<: *missing

  /healthz:
    get:
      operationId: health
      summary: Whether the server is alive
      tags: [Operations]
      security: []
      responses:
        "200":
          description: It is.
          content:
            application/json:
              schema:
                type: object
                required: [status, version]
                properties: { status: { const: ok }, version: { type: string } }

  /readyz:
    get:
      operationId: readiness
      summary: Whether the server takes work
      tags: [Operations]
      security: []
      responses:
        "200":
          description: It does.
          content:
            application/json:
              schema:
                type: object
                required: [status, jobs]
                properties:
                  status: { const: ready }
                  jobs:
                    type: boolean
                    description: >-
                      Whether the job store takes new jobs. False while it is off, full, damaged or deleted. Direct
                      requests still work.
        "503": { $ref: "#/components/responses/Unavailable" }

  /metrics:
    get:
      operationId: metrics
      summary: Metrics for Prometheus
      tags: [Operations]
      responses:
        "200":
          description: The text exposition format.
          content: { text/plain: { schema: { type: string } } }
        <<: *guarded

  /openapi.json:
    get:
      operationId: specification
      summary: This document
      tags: [Operations]
      security: []
      responses:
        "200":
          description: OpenAPI 3.1.
          content: { application/json: { schema: { type: object } } }

  /manual/:
    get:
      operationId: manual
      summary: The manual's contents
      tags: [Operations]
      security: []
      responses: &page
        "200":
          description: A page of the manual.
          content: { text/html: { schema: { type: string } } }

  /manual/{page}:
    get:
      operationId: manualPage
      summary: One page of the manual
      tags: [Operations]
      security: []
      parameters: [{ name: page, in: path, required: true, schema: { type: string }, example: guide.html }]
      responses:
        <<: *page
        "404": { $ref: "#/components/responses/NotFound" }

  /:
    get:
      operationId: dashboard
      summary: The dashboard
      tags: [Operations]
      security: []
      responses:
        "200":
          description: A page that uses this API.
          content: { text/html: { schema: { type: string } } }

components:
  securitySchemes:
    token:
      type: http
      scheme: bearer
      description: Needed where the server has a token. Beyond loopback it makes one, unless it is started with `--public`.

  parameters:
    JobId: { name: id, in: path, required: true, schema: { type: string } }

  responses:
    BadRequest:
      description: A bad request, or a faulty script.
      content: &problem { application/problem+json: { schema: { $ref: "#/components/schemas/Problem" } } }
    Unauthorized: { description: The token is missing or wrong., content: *problem }
    Forbidden: { description: A browser sent this from a site that `--cors` does not name., content: *problem }
    NotFound: { description: There is no such thing., content: *problem }
    TooLarge: { description: The body is over 1 MiB., content: *problem }
    BeyondLimit: { description: "Valid, but beyond a limit or not possible for this game.", content: *problem }
    Unavailable:
      description: The server is full or shutting down, or its job store cannot be used.
      headers:
        Retry-After: { description: Seconds to wait., required: true, schema: { type: integer } }
      content: *problem
    OtherProblem: { description: Any other failure., content: *problem }

  schemas:
    # Requests

    RuleValue:
      description: Whatever the rule's entry in /v1/games allows. Null stands for its default.
      type: [number, string, boolean, array, object, "null"]
      additionalProperties: true
    Rules:
      type: object
      additionalProperties: { $ref: "#/components/schemas/RuleValue" }
    StrategyName:
      type: string
      description: >-
        `random`; `best` or `worst`; `best:90`, which plays at random at 10% of its choices; `mcts`, or `mcts:200` for
        200 games a move; `learned`, or `learned:50000` for that many games of training; or one of the game's own.
    Strategy:
      description: One name for every side that has choices, or one for each side. `*` names the others.
      oneOf:
        - $ref: "#/components/schemas/StrategyName"
        - { type: object, additionalProperties: { $ref: "#/components/schemas/StrategyName" } }
    Seed: { type: integer, minimum: 0, maximum: 9007199254740991 }
    Method:
      enum: [auto, exact, simulation]
      description: "`auto` is exact where that is cheap, by counted work and never by the clock."
    Proof:
      enum: [auto, search, symmetry]
      default: auto
      description: How to prove who wins a game without chance. It yields to a rule of the same name.
    Format: { enum: [json, csv], default: json }

    GameFields:
      type: object
      description: A name that is no field is read as a rule. A rule that is named like a field goes under `rules`.
      properties:
        game: { type: string, default: fish-race, description: A name from /v1/games. }
        script: { type: string, description: "A game in Lua, in place of `game`; at most 256 KiB." }
        preset: { type: string, description: A named set of rules. }
        rules: { $ref: "#/components/schemas/Rules", description: "Single rules, on top of the preset." }
        tables:
          type: object
          description: CSV text for each rule whose default is a list of records, or records by name.
          additionalProperties: { type: string }
        set:
          $ref: "#/components/schemas/Rules"
          description: New values inside table rules, by paths such as `cards.smithy.cost`. The rest of each table stays.
    PlayFields:
      type: object
      description: A route that has no use for one of these checks it all the same, and lists it in `meta.unused`.
      properties:
        strategy: { $ref: "#/components/schemas/Strategy" }
        maximise:
          type: string
          description: >-
            A measure, such as `score` or `turns`. Skilled play is then for its mean and not for the win: the first side
            raises it, and a second side lowers it.
        minimise: { type: string, description: The reverse of `maximise`. }
        ban:
          type: object
          description: >-
            For a side, the options that it is not offered unless nothing else is left. `buy:witch` bans `witch` only
            at choices tagged `buy`.
          additionalProperties: { type: array, items: { type: string } }
        games:
          type: integer
          minimum: 1
          maximum: 1000000000000
          description: How many games to play. A report plays 100,000 by default.
        precision:
          type: number
          minimum: 0.000001
          maximum: 0.5
          description: >-
            Play until every outcome's interval is within ± this. `games`, if given, caps it. For an equilibrium it is
            the half-width of the value, by default 0.0005.
        seconds:
          type: number
          exclusiveMinimum: 0
          description: A simulation stops after about this long. The reply's `games` and `seed` then repeat it.
        seed: { $ref: "#/components/schemas/Seed", description: "By default a fresh one, which is echoed." }
        confidence: { type: number, exclusiveMinimum: 0, exclusiveMaximum: 1, default: 0.95 }
        tolerance:
          type: number
          minimum: 0
          maximum: 1
          description: The largest edge that counts as fair. By default 0.02, or 0.04 / n with n > 2 sides.
        max_turns:
          type: integer
          minimum: 1
          maximum: 1000000
          description: A game still running after this many turns is `unfinished`. By default 10^6; 10,000 for a script.
    GoalFields:
      type: object
      properties:
        by: { type: string, description: "`outcome` or a measure. The report adds `groups`, one for each of its values." }
        target:
          oneOf:
            - const: fair
            - type: object
              required: [outcome, probability]
              additionalProperties: false
              properties: { outcome: { type: string }, probability: { $ref: "#/components/schemas/Probability" } }
        require:
          type: object
          description: Bounds on figures, by their CSV names, such as `edge`, `fish.probability` and `turns.p90`.
          maxProperties: 256
          additionalProperties:
            type: object
            minProperties: 1
            additionalProperties: false
            properties: { min: { type: number }, max: { type: number } }
    Range:
      type: object
      description: Both ends are included. In a query, `7..15` is a range in steps of 1.
      required: [from, to]
      additionalProperties: false
      properties:
        from: { type: number }
        to: { type: number }
        step: { type: number, exclusiveMinimum: 0, default: 1 }
    Axes:
      type: object
      description: The values to try for a rule, a path, `preset`, `strategy` or `strategy.SIDE`. The last name varies fastest.
      minProperties: 1
      maxProperties: 64
      additionalProperties:
        oneOf:
          - { type: array, minItems: 1, items: { $ref: "#/components/schemas/RuleValue" } }
          - $ref: "#/components/schemas/Range"
    Variants: { type: array, minItems: 1, items: { $ref: "#/components/schemas/Rules" } }
    RowFields:
      type: object
      properties:
        vary: { $ref: "#/components/schemas/Axes" }
        variants:
          $ref: "#/components/schemas/Variants"
          description: Whole sets of changes to compare. With `vary` too, each is tried with every combination.
        across:
          description: Cases that must all meet the target, as lists to combine or as a list of changes.
          oneOf: [{ $ref: "#/components/schemas/Axes" }, { $ref: "#/components/schemas/Variants" }]
        dotted_keys: &dotted-keys
          enum: [paths, nested]
          description: Whether a key with dots in `variants` is a path into a table, or nests and so replaces the table.
        method: { $ref: "#/components/schemas/Method", default: auto }
        distributions: { type: boolean, default: false, description: Keep the distributions in each row. }
        proof: { $ref: "#/components/schemas/Proof" }
        format: { $ref: "#/components/schemas/Format" }

    SimulateRequest:
      <<: &request { type: object, unevaluatedProperties: { $ref: "#/components/schemas/RuleValue" } }
      allOf:
        - &game-fields { $ref: "#/components/schemas/GameFields" }
        - &play-fields { $ref: "#/components/schemas/PlayFields" }
        - &goal-fields { $ref: "#/components/schemas/GoalFields" }
      properties:
        method: { enum: [simulation] }
    SolveRequest:
      <<: *request
      allOf: [*game-fields, *play-fields, *goal-fields]
      properties:
        method: { $ref: "#/components/schemas/Method", default: exact }
        explain:
          type: boolean
          default: false
          description: For a proof, give the winner after each legal move. For a script with a view, give `policy`.
        proof: { $ref: "#/components/schemas/Proof" }
    SweepRequest:
      <<: *request
      allOf: [*game-fields, *play-fields, *goal-fields, &row-fields { $ref: "#/components/schemas/RowFields" }]
      anyOf: [{ required: [vary] }, { required: [variants] }, { required: [across] }]
    TuneRequest:
      <<: *request
      description: Without `vary`, `variants` or `adjust` it tries the neighbourhood of the rules. `target` is `fair` by default.
      allOf: [*game-fields, *play-fields, *goal-fields, *row-fields]
      properties:
        top: { type: integer, minimum: 1, maximum: 100000, default: 5, description: How many candidates to give. }
        adjust:
          description: >-
            The rules and paths that may move, where `*` stands for any part of a name. A list takes the ranges from the
            game.
          oneOf:
            - { type: array, minItems: 1, items: { type: string } }
            - type: object
              minProperties: 1
              additionalProperties: { oneOf: [{ $ref: "#/components/schemas/Range" }, { type: "null" }] }
        budget: { type: integer, minimum: 1, maximum: 100000, description: The most rule sets to try. }
    ReplayRequest:
      <<: *request
      allOf: [*game-fields, *play-fields]
      properties:
        explain: { type: boolean, default: false, description: Give each side's chances after every move. }
        method: { $ref: "#/components/schemas/Method", default: auto, description: How `explain` finds the chances. }
        seen_by: { type: string, description: "In a script with a view, show only what this side sees." }
    SymmetryRequest:
      <<: *request
      allOf: [*game-fields, *play-fields]
    ProfileRequest:
      <<: *request
      allOf: [*game-fields, *play-fields]
      properties:
        method: { $ref: "#/components/schemas/Method", default: auto }
    ImpactRequest:
      <<: *request
      description: Without `strategy` it plays `best` where that is cheap, and otherwise `learned`.
      allOf: [*game-fields, *play-fields]
      properties:
        tag: { type: string, description: Only the choices with this tag. }
        options: { type: array, items: { type: string }, description: Only the options with these names. }
        vary: { $ref: "#/components/schemas/Axes" }
        variants: { $ref: "#/components/schemas/Variants" }
        dotted_keys: *dotted-keys
        method: { $ref: "#/components/schemas/Method", default: auto }
        format: { $ref: "#/components/schemas/Format" }
    TournamentRequest:
      <<: *request
      allOf: [*game-fields, *play-fields]
      properties:
        strategies:
          type: array
          description: By default `random`, the game's own, and the strongest built-in player that applies.
          items: { $ref: "#/components/schemas/StrategyName" }
        method: { $ref: "#/components/schemas/Method", default: auto }
        format: { $ref: "#/components/schemas/Format" }
    Task: { enum: [simulate, solve, sweep, tune, replay, symmetry, profile, impact, tournament] }
    JobRequest:
      type: object
      description: A request for the route that `task` names.
      required: [task]
      properties: { task: { $ref: "#/components/schemas/Task" } }
      oneOf:
        - { $ref: "#/components/schemas/SimulateRequest", properties: { task: { const: simulate } } }
        - { $ref: "#/components/schemas/SolveRequest", properties: { task: { const: solve } } }
        - { $ref: "#/components/schemas/SweepRequest", properties: { task: { const: sweep } } }
        - { $ref: "#/components/schemas/TuneRequest", properties: { task: { const: tune } } }
        - { $ref: "#/components/schemas/ReplayRequest", properties: { task: { const: replay } } }
        - { $ref: "#/components/schemas/SymmetryRequest", properties: { task: { const: symmetry } } }
        - { $ref: "#/components/schemas/ProfileRequest", properties: { task: { const: profile } } }
        - { $ref: "#/components/schemas/ImpactRequest", properties: { task: { const: impact } } }
        - { $ref: "#/components/schemas/TournamentRequest", properties: { task: { const: tournament } } }

    # Reports

    Probability: { type: number, minimum: 0, maximum: 1 }
    Interval:
      type: array
      description: The low and the high end, at the request's `confidence`. An end that is not known is null.
      minItems: 2
      maxItems: 2
      items: { type: [number, "null"] }
    Standing:
      enum: [met, missed, undecided]
      description: "`undecided` when the interval lies partly inside the bounds and partly outside."
    Lineup:
      type: object
      description: The strategy of each side that has choices.
      additionalProperties: { $ref: "#/components/schemas/StrategyName" }
    Meta:
      type: object
      description: The one part of a reply that may differ between runs.
      required: [version, elapsed_ms]
      properties:
        version: { type: string }
        elapsed_ms: { type: number }
        kernel: { type: string, description: The code that played the games. }
        nodes: { type: integer, description: Positions that a search visited. }
        compiled: { type: boolean, description: "For a script, whether any of its games ran as machine code." }
        not_compiled:
          type: object
          description: Why Lua had to play.
          required: [reason]
          properties: { reason: { type: string }, line: { type: integer } }
        unused: { type: array, items: { type: string }, description: Fields that were given and had no effect. }
    Warnings:
      type: array
      description: Present when something may make the answer misleading.
      minItems: 1
      items:
        type: object
        required: [code, detail]
        properties:
          code:
            enum:
              [unfinished, table-replaced, tie-break, sees-setup, sees-choice, sees-roll, sees-secrets, ban-unused,
               still-learning, measures-ignored]
          detail: { type: string, description: "The side or rule concerned, and the remedy." }
    Summary: { type: string, description: The answer in plain words. }
    ForcedWin:
      type: object
      description: Present when a side is known to have a forced win, whatever the play measured.
      required: [forced_win]
      properties: { forced_win: { type: string } }
    Verdict:
      type: object
      required: [status, favours, edge, summary]
      properties:
        status:
          enum: [fair, unfair, undecided, not_applicable]
          description: >-
            `fair` or `unfair` when the edge's whole interval lies on one side of `tolerance`, however the games that
            were cut off would have ended. `not_applicable` with one side, or when most games have no winner.
        favours: { type: [string, "null"] }
        edge: { type: [number, "null"], description: The highest side's probability less the lowest's. }
        interval: { $ref: "#/components/schemas/Interval" }
        warning: { $ref: "#/components/schemas/ForcedWin" }
        summary: { type: string, description: "The verdict in words, with the play that it assumes." }
    Outcome:
      type: object
      required: [probability]
      properties:
        probability: { $ref: "#/components/schemas/Probability" }
        count: { type: integer }
        interval: { $ref: "#/components/schemas/Interval" }
    Measure:
      type: object
      description: Over the finished games that have this measure.
      required: [mean, stddev, min, median, p90, max]
      properties:
        mean: { type: [number, "null"] }
        interval: { $ref: "#/components/schemas/Interval" }
        error_bound: { type: number, description: How far the mean that `best` plays for may be from the optimum. }
        stddev: { type: [number, "null"] }
        min: { type: [integer, "null"], description: Null if there is no bound. }
        median: { type: [integer, "null"], description: Null if it lies in the tail. }
        p90: { type: [integer, "null"], description: Null if it lies in the tail. }
        max: { type: [integer, "null"], description: Null if there is no bound. }
        share: { $ref: "#/components/schemas/Probability", description: Present when some games lack the measure. }
        distribution:
          type: array
          maxItems: 10000
          items:
            type: object
            required: [value, probability]
            properties:
              value: { type: integer }
              probability: { $ref: "#/components/schemas/Probability" }
              count: { type: integer }
        tail: { $ref: "#/components/schemas/Probability", description: The chance of a value above the last one listed. }
    Check:
      type: object
      required: [name, value, status, summary]
      properties:
        name: { type: string }
        value: { type: [number, "null"] }
        interval: { $ref: "#/components/schemas/Interval" }
        min: { type: number }
        max: { type: number }
        status: { $ref: "#/components/schemas/Standing" }
        summary: { type: string }
    Outcomes:
      type: object
      description: They add up to 1. `unfinished` is there wherever it has any chance.
      additionalProperties: { $ref: "#/components/schemas/Outcome" }
    Measures: { type: object, additionalProperties: { $ref: "#/components/schemas/Measure" } }
    Group:
      type: object
      description: The figures of those games alone that have this value.
      required: [value, share, outcomes, measures]
      properties:
        value: { type: [string, integer, "null"], description: Null for the games that lack the measure. }
        share: { $ref: "#/components/schemas/Probability" }
        interval: { $ref: "#/components/schemas/Interval" }
        outcomes: { $ref: "#/components/schemas/Outcomes" }
        measures: { $ref: "#/components/schemas/Measures" }
    Equilibrium:
      type: object
      required: [value, of]
      properties:
        value: { $ref: "#/components/schemas/Interval", description: Proven by each side's best response. }
        of: { type: string, description: "`edge`, the first side's chance less the second's; or the measure played for." }
        precision_met: { type: boolean }
        nodes: { type: integer }
        situations: { type: integer, description: How many a side can tell apart when it chooses. }
        may_differ: { type: array, items: { type: string }, description: Figures that another equilibrium may change. }
    Situation:
      type: object
      required: [side, view, tag, reach, options]
      properties:
        side: { type: string }
        view: { $ref: "#/components/schemas/RuleValue" }
        tag: { type: [string, "null"] }
        history: { type: array, items: { type: string }, description: What came before where two situations look alike. }
        reach: { type: number, description: The chance that a game comes here. }
        options:
          type: array
          items:
            type: object
            required: [option, probability]
            properties:
              option: { $ref: "#/components/schemas/RuleValue" }
              probability: { $ref: "#/components/schemas/Probability" }
        summary: { $ref: "#/components/schemas/Summary" }
    Learning:
      type: object
      required: [games, curve]
      properties:
        games: { type: integer, description: The games of training. }
        games_before: { type: integer, description: Those of the player that it started from. }
        players: { type: integer, description: "How many were trained apart, to measure the luck of training." }
        curve:
          type: array
          items:
            type: object
            required: [games, against_random]
            properties: { games: { type: integer }, against_random: { type: number } }
    Report:
      type: object
      description: One shape for every game and every method. Counts and intervals appear only in a simulation.
      required: [game, method, rules, strategy, confidence, tolerance, verdict, outcomes]
      properties:
        summary: { $ref: "#/components/schemas/Summary" }
        game: { type: string }
        method: { enum: [simulation, exact, equilibrium] }
        rules: { $ref: "#/components/schemas/Rules", description: "Every rule, resolved." }
        strategy: { $ref: "#/components/schemas/Lineup" }
        maximise: &measure-name { type: string, description: The measure that skilled play was for. }
        minimise: *measure-name
        games: { type: integer }
        seed: { $ref: "#/components/schemas/Seed" }
        max_turns: { type: integer }
        error_bound: { type: number, minimum: 0, maximum: 1.0e-9, description: "Proven, on every exact outcome." }
        states: { type: integer, description: How many an exact solve explored. }
        confidence: { type: number }
        tolerance: { type: number }
        precision: { type: number }
        precision_met: { type: boolean }
        verdict: { $ref: "#/components/schemas/Verdict" }
        target:
          type: object
          required: [miss, status]
          properties:
            outcome: { type: string }
            probability: { $ref: "#/components/schemas/Probability" }
            miss: { type: number, description: "The outcome's distance from the target; for `fair`, the edge." }
            status: { $ref: "#/components/schemas/Standing" }
        checks: { type: array, items: { $ref: "#/components/schemas/Check" }, description: One for each `require`. }
        outcomes: { $ref: "#/components/schemas/Outcomes" }
        measures: { $ref: "#/components/schemas/Measures", description: A proof has none. }
        by: { type: string }
        groups: { type: array, items: { $ref: "#/components/schemas/Group" } }
        group_width: { type: integer, description: "With too many values, each group holds this many, from `value` up." }
        equilibrium: { $ref: "#/components/schemas/Equilibrium" }
        policy:
          type: array
          description: With `explain`, how best play chooses in each situation, the likeliest first.
          items: { $ref: "#/components/schemas/Situation" }
        policy_left_out: { type: integer, description: How many rarer situations are not listed. }
        learning: { $ref: "#/components/schemas/Learning" }
        winner: { type: string, description: "For a proof: a side, or `draw`." }
        proof: { enum: [search, symmetry] }
        best_move: { type: [string, "null"], description: The first best move in board order. }
        moves:
          type: array
          description: With `explain`, the winner after each legal move.
          items:
            type: object
            required: [move, winner]
            properties: { move: { type: string }, winner: { type: string } }
        <<: &closing
          warnings: { $ref: "#/components/schemas/Warnings" }
          meta: { $ref: "#/components/schemas/Meta" }

    # Sweeps and tuning

    Varied: { type: array, items: { type: string }, description: The names that the rows change. }
    Case:
      type: object
      description: What was changed, and a report; or an error, where that combination is impossible.
      required: [changes]
      properties: { changes: { $ref: "#/components/schemas/Rules" } }
      oneOf:
        - $ref: "#/components/schemas/Report"
        - { required: [error], properties: { error: { $ref: "#/components/schemas/Problem" } } }
    Cases:
      type: object
      description: With `across`. The report beside them is that of the worst case.
      properties:
        worst_case: { $ref: "#/components/schemas/Rules" }
        cases: { type: array, items: { $ref: "#/components/schemas/Case" } }
    Row: { allOf: [{ $ref: "#/components/schemas/Case" }, { $ref: "#/components/schemas/Cases" }] }
    Candidate:
      allOf: [{ $ref: "#/components/schemas/Row" }]
      required: [description]
      properties:
        description: { type: string }
        tables:
          type: object
          description: Each table that came as CSV, in its own text with only the changed cells rewritten.
          additionalProperties: { type: string }
    Sweep:
      type: object
      required: [summary, game, varied, rows, meta]
      properties:
        summary: { $ref: "#/components/schemas/Summary" }
        game: { type: string }
        varied: { $ref: "#/components/schemas/Varied" }
        rows: { type: array, items: { $ref: "#/components/schemas/Row" } }
        <<: *closing
    Tuning:
      type: object
      required: [game, summary, target_met, tried, varied, baseline, candidates, meta]
      properties:
        game: { type: string }
        summary: { type: string }
        target_met: { type: boolean }
        tried: { type: integer, description: How many sets of rules were measured. }
        skipped:
          type: object
          description: The sets of rules that gave an error instead of a report.
          required: [count, examples]
          properties:
            count: { type: integer }
            examples: { type: array, items: { $ref: "#/components/schemas/Row" } }
        varied: { $ref: "#/components/schemas/Varied" }
        baseline: { allOf: [{ $ref: "#/components/schemas/Report" }, { $ref: "#/components/schemas/Cases" }] }
        candidates:
          type: array
          description: >-
            Those that meet the target come first, by fewest changes, then smallest change, then `miss`; the rest follow
            by `miss`. Those that miss a `require` are left out.
          items: { $ref: "#/components/schemas/Candidate" }
        nearest: { $ref: "#/components/schemas/Candidate", description: "The best that was found, if none meets the target." }
        seed: { $ref: "#/components/schemas/Seed", description: After a wide search. It repeats the reply. }
        <<: *closing
    Csv:
      type: string
      description: >-
        A header, and a line for each row. For a report: the varied names, `method`, `status`, `edge`, each outcome's probability,
        each measure's figures, and last `error`.

    # Replays, symmetry and profiles

    State:
      description: A river or a board where the replay has that `picture`; else a script's own state.
      anyOf:
        - $ref: "#/components/schemas/River"
        - $ref: "#/components/schemas/Board"
        - $ref: "#/components/schemas/RuleValue"
    River:
      type: object
      required: [length, boat, fish, roll]
      properties:
        length: { type: integer }
        boat: { type: integer }
        roll: { type: [string, "null"], description: The colour last rolled. }
        fish:
          type: array
          items:
            type: object
            required: [colour, strip, status]
            properties:
              colour: { type: string }
              strip: { type: integer }
              status: { enum: [swimming, caught, safe] }
    Board:
      type: object
      required: [width, height, colours, borders, cells, last]
      properties:
        width: { type: integer }
        height: { type: integer }
        colours: { type: array, items: { type: string } }
        borders: { type: object, additionalProperties: { type: string } }
        cells:
          type: [array, "null"]
          description: >-
            A row each, the top one first: `.` is empty, `x` is dead, and a digit counts into `colours` from 1. A board
            of over 4,096 cells has them only at the start, every 100th move and the end.
          items: { type: string }
        last: { type: [string, "null"], description: The cell last played. }
    Chances:
      type: object
      description: Each side's chance to win from here.
      additionalProperties: { $ref: "#/components/schemas/Probability" }
    ChancesAssume:
      enum: [random]
      description: Present where `mcts` sides played at random in the playouts, since their searches were too slow.
    Calibration:
      type: object
      description: How well learned chances foretold games that they had not seen.
      required: [learned_from, error, typical_miss, bins]
      properties:
        learned_from: { type: integer, description: The games that they were learned from. }
        error: { type: number, description: The mean gap between the chances given and how often they came true. }
        typical_miss: { type: number }
        bins:
          type: array
          items:
            type: object
            required: [predicted, observed, count]
            properties: { predicted: { type: number }, observed: { type: number }, count: { type: integer } }
    ChancesMethod: { enum: [exact, estimated] }
    Replay:
      type: object
      required: [game, rules, strategy, seed, start, moves, outcome, measures, summary, meta]
      properties:
        game: { type: string }
        rules: { $ref: "#/components/schemas/Rules" }
        strategy: { $ref: "#/components/schemas/Lineup" }
        seed: { $ref: "#/components/schemas/Seed" }
        maximise: *measure-name
        minimise: *measure-name
        seen_by: { type: string, description: The side whose views stand for the states. }
        picture: &picture { enum: [river, board], description: How the game's states can be drawn. }
        start: { $ref: "#/components/schemas/State" }
        start_text: { type: string, description: What was said while the game was set up. }
        start_chances: { $ref: "#/components/schemas/Chances" }
        moves:
          type: array
          maxItems: 10000
          items:
            type: object
            required: [turn, text, state]
            properties:
              turn: { type: integer }
              text: { type: string }
              state: { $ref: "#/components/schemas/State" }
              chances: { $ref: "#/components/schemas/Chances" }
        outcome: { type: string }
        measures: { type: object, additionalProperties: { type: integer } }
        summary: { type: string }
        chances_method: { $ref: "#/components/schemas/ChancesMethod" }
        playouts: { type: integer, description: The games behind each estimated chance. }
        chances_assume: { $ref: "#/components/schemas/ChancesAssume" }
        calibration: { $ref: "#/components/schemas/Calibration" }
        learning: { $ref: "#/components/schemas/Learning" }
        equilibrium: { $ref: "#/components/schemas/Equilibrium" }
        chances_margin: { type: number, description: How far an estimated chance may be off. }
        turning_point:
          type: [object, "null"]
          description: The move that changed a side's chance most.
          required: [turn, side, from, to]
          properties:
            turn: { type: integer }
            side: { type: string }
            from: { $ref: "#/components/schemas/Probability" }
            to: { $ref: "#/components/schemas/Probability" }
        <<: *closing
    Mirror:
      type: object
      required: [side]
      properties:
        side: { type: string }
        first_move: { type: string, description: The move to make before mirroring. }
        option_map: { type: string, description: "For a script, how an option is answered." }
        board_map: { type: string, description: "How the board is turned or reflected, such as `half_turn`." }
        colour_map: { type: object, additionalProperties: { type: string } }
    Symmetry:
      type: object
      required: [game, rules, summary, strategies, rejected, meta]
      properties:
        game: { type: string }
        rules: { $ref: "#/components/schemas/Rules" }
        summary: { type: string }
        strategies:
          type: array
          items:
            allOf: [{ $ref: "#/components/schemas/Mirror" }]
            required: [guarantees, summary]
            properties:
              guarantees:
                enum: [win, draw, unproven]
                description: "`win` or `draw` only where every line of the opponent's was searched."
              positions: { type: integer, description: How many that search visited. }
              games: { type: integer, description: "If it is unproven, the games played against random play." }
              won: { type: integer }
              summary: { type: string }
        rejected:
          type: array
          items:
            allOf: [{ $ref: "#/components/schemas/Mirror" }]
            required: [reason]
            properties: { reason: { type: string } }
        unlisted:
          type: object
          description: How many more there are, where the lists would be too long.
          properties: { strategies: { type: integer }, rejected: { type: integer } }
        openings_tried: { type: integer }
        notes: { type: array, items: { type: string }, description: Why a script's `twin` was skipped. }
        <<: *closing
    Skill:
      type: object
      required: [method, ladder, gain]
      properties:
        method: { enum: [exact, simulation] }
        measure: { type: string, description: "The one played for. The rungs then have its `mean`, and `gain` is in it." }
        ladder:
          type: array
          description: The side's chance to win under each strategy, against the request's own.
          items:
            type: object
            required: [strategy, probability]
            properties:
              strategy: { $ref: "#/components/schemas/StrategyName" }
              probability: { $ref: "#/components/schemas/Probability" }
              games: { type: integer }
              interval: { $ref: "#/components/schemas/Interval" }
              mean: { type: [number, "null"] }
              mean_interval: { $ref: "#/components/schemas/Interval" }
        top: { $ref: "#/components/schemas/StrategyName", description: The strategy whose gain is given. }
        gain: { type: [number, "null"], description: What `top` adds to the chance under `random`. }
        gain_is_lower_bound: { type: boolean, description: "`top` is not best play, so a better player may gain more." }
        gain_interval: { $ref: "#/components/schemas/Interval" }
        error: { $ref: "#/components/schemas/Problem", description: Why a strategy is missing from the ladder. }
    DramaMeasure:
      type: object
      description: Its figures are null where no game has it.
      required: [mean, interval]
      properties:
        mean: { type: [number, "null"] }
        interval: { oneOf: [{ $ref: "#/components/schemas/Interval" }, { type: "null" }] }
        share: { $ref: "#/components/schemas/Probability", description: Present when some games lack the measure. }
    Profile:
      type: object
      required: [game, rules, strategy, seed, confidence, summary, decisions, skill, drama, meta]
      properties:
        game: { type: string }
        rules: { $ref: "#/components/schemas/Rules" }
        strategy: { $ref: "#/components/schemas/Lineup" }
        seed: { $ref: "#/components/schemas/Seed" }
        maximise: *measure-name
        minimise: *measure-name
        confidence: { type: number }
        summary: { type: string }
        decisions: { type: [number, "null"], description: The mean number of choices a game with more than one option. }
        decisions_interval: { $ref: "#/components/schemas/Interval" }
        skill:
          type: object
          description: For each side that has choices.
          additionalProperties: { $ref: "#/components/schemas/Skill" }
        drama:
          type: object
          required: [chances, games, lead_changes, comeback, decided_at]
          properties:
            chances: { $ref: "#/components/schemas/ChancesMethod" }
            games: { type: integer }
            playouts: { type: integer, description: The games behind each estimated chance. }
            chances_assume: { $ref: "#/components/schemas/ChancesAssume" }
            calibration: { $ref: "#/components/schemas/Calibration" }
            unfinished: { $ref: "#/components/schemas/Probability" }
            lead_changes:
              $ref: "#/components/schemas/DramaMeasure"
              description: How often one favourite replaces another.
            comeback:
              $ref: "#/components/schemas/DramaMeasure"
              description: The share of wins in which the winner's chance had fallen to half its start or less.
            decided_at:
              $ref: "#/components/schemas/DramaMeasure"
              description: The share of the turns played when the winner's chance reaches 90% for good.
        warning: { $ref: "#/components/schemas/ForcedWin" }
        <<: *closing

    # Impact and tournaments

    Figure:
      type: [object, "null"]
      description: Null where it could not be measured. An exact one has an interval of no width.
      required: [mean, interval]
      properties: { mean: { type: number }, interval: { $ref: "#/components/schemas/Interval" } }
    Measured:
      type: object
      properties:
        summary: { $ref: "#/components/schemas/Summary" }
        rules: { $ref: "#/components/schemas/Rules" }
        method: { enum: [simulation, exact, equilibrium] }
        games: { type: integer }
        seed: { $ref: "#/components/schemas/Seed" }
        confidence: { type: number }
    OptionImpact:
      type: object
      description: Costs are chances to win, or else in the measure played for, averaged over `sides`.
      required: [tag, name, sides, offered, taken, wins_when_taken, ban_cost, force_cost, verdict]
      properties:
        tag: { type: [string, "null"] }
        name: { type: string }
        sides: { type: array, items: { type: string }, description: Those that are offered it. }
        offered: { $ref: "#/components/schemas/Figure", description: Times a game. }
        taken: { $ref: "#/components/schemas/Figure", description: The share of offers taken. }
        wins_when_taken: { $ref: "#/components/schemas/Figure", description: "A correlation, which may mislead." }
        ban_cost: { $ref: "#/components/schemas/Figure", description: What a side loses if it alone may never take it. }
        force_cost: { $ref: "#/components/schemas/Figure", description: The same if it must always take it. }
        verdict: { enum: [essential, never_worth_taking, only_looks_strong, ordinary] }
        overruled_picks: { type: number, description: How often a game an own strategy's pick had to be replaced. }
        error: { type: string, description: Why a cost is missing. }
    Impacts:
      allOf: [{ $ref: "#/components/schemas/Measured" }]
      properties:
        strategy: { $ref: "#/components/schemas/Lineup" }
        maximise: *measure-name
        minimise: *measure-name
        options:
          type: array
          description: The greatest `ban_cost` first.
          items: { $ref: "#/components/schemas/OptionImpact" }
        options_left_out: { type: integer, description: How many less used options were not tried. }
        learning: { $ref: "#/components/schemas/Learning" }
        equilibrium: { $ref: "#/components/schemas/Equilibrium" }
    Impact:
      description: With `vary` or `variants`, the options are in `rows`.
      allOf: [{ $ref: "#/components/schemas/Impacts" }]
      required: [game, summary, meta]
      properties:
        game: { type: string }
        varied: { $ref: "#/components/schemas/Varied" }
        rows:
          type: array
          items:
            allOf: [{ $ref: "#/components/schemas/Impacts" }]
            required: [changes]
            properties: { changes: { $ref: "#/components/schemas/Rules" }, error: { $ref: "#/components/schemas/Problem" } }
        <<: *closing
    Tournament:
      allOf: [{ $ref: "#/components/schemas/Measured" }]
      required: [game, summary, matrix, ranking, dominant, meta]
      properties:
        game: { type: string }
        matrix:
          type: object
          description: "`matrix[A][B]` is A's share of the wins against B, with a game that nobody wins split evenly."
          additionalProperties: { type: object, additionalProperties: { $ref: "#/components/schemas/Figure" } }
        ranking: { type: array, items: { $ref: "#/components/schemas/StrategyName" } }
        scores: { type: object, additionalProperties: { type: number }, description: Each one's mean share against the others. }
        dominant: { type: [string, "null"] }
        circles:
          type: array
          description: In each, a strategy beats the next, and the last beats the first.
          items: { type: array, items: { $ref: "#/components/schemas/StrategyName" } }
        mix:
          type: object
          description: For two sides, the equilibrium over these strategies.
          additionalProperties: { $ref: "#/components/schemas/Probability" }
        <<: *closing

    # Games, jobs and problems

    Rule:
      type: object
      required: [type, tune]
      properties:
        type: { enum: [integer, real, boolean, text, list, table] }
        default: { $ref: "#/components/schemas/RuleValue" }
        derived: { type: string, description: "How the default follows from other rules, in words." }
        min: { type: number }
        max: { type: number }
        values: { type: array, items: { $ref: "#/components/schemas/RuleValue" }, description: The only ones allowed. }
        items: { enum: [integer, text], description: A list of these is accepted. }
        meaning: { type: string }
        tune: { type: boolean, description: Whether tune tries changing it by default. }
        csv: { type: boolean, description: "It holds records, so `tables` can fill it." }
        parts:
          type: object
          description: What the game says of the values inside a table, by their paths.
          additionalProperties: { $ref: "#/components/schemas/Rule" }
    Game:
      type: object
      required: [name, hidden, sides, outcomes, choosers, measures, strategies, presets, rules]
      properties:
        name: { type: string }
        title: { type: string }
        description: { type: string }
        picture: *picture
        hidden: { type: boolean, description: "It has secrets. Without `views`, skilled play is refused." }
        views: { type: boolean, description: Its script says what each side can see. }
        sides: &names { type: array, items: { type: string } }
        outcomes: *names
        choosers: { <<: *names, description: The sides that take a strategy. }
        measures: { <<: *names, description: Those known before play. A script's games may end with more. }
        strategies: *names
        presets: { type: object, additionalProperties: { $ref: "#/components/schemas/Rules" } }
        rules: { type: object, additionalProperties: { $ref: "#/components/schemas/Rule" } }
        source: { type: string, description: A script's Lua text. }
    JobStatus: { enum: [queued, running, done, failed, cancelled] }
    Job:
      type: object
      required: [id, task, status, progress, created, game]
      properties:
        id: { type: string, pattern: "^[0-9a-f]{24}$" }
        task: { $ref: "#/components/schemas/Task" }
        status: { $ref: "#/components/schemas/JobStatus" }
        progress: { $ref: "#/components/schemas/Probability" }
        created: { type: string, format: date-time }
        game: { type: string }
        note: { type: string, description: Why the job is held up. }
        preview:
          type: object
          description: While it runs, the figures so far, in the shape of its result. Members may be missing.
          additionalProperties: true
        request:
          type: object
          description: As it was sent, with the game and the seed filled in, and the rules under `rules`.
          additionalProperties: true
        result:
          description: The reply of the task's own route, once the job is done.
          anyOf:
            - $ref: "#/components/schemas/Report"
            - $ref: "#/components/schemas/Sweep"
            - $ref: "#/components/schemas/Tuning"
            - $ref: "#/components/schemas/Replay"
            - $ref: "#/components/schemas/Symmetry"
            - $ref: "#/components/schemas/Profile"
            - $ref: "#/components/schemas/Impact"
            - $ref: "#/components/schemas/Tournament"
        error: { $ref: "#/components/schemas/Problem" }
    Problem:
      type: object
      description: RFC 9457 problem details.
      required: [type, title, status, code, detail]
      properties:
        type: { type: string, description: "`urn:evenkeel:problem:` and the code." }
        title: { type: string }
        status: { type: integer }
        code:
          enum:
            [bad-request, faulty-script, unauthorized, forbidden, not-found, method-not-allowed, too-large, url-too-long,
             headers-too-large, unsupported-encoding, beyond-limit, beyond-server-limit,
             not-applicable, internal, full, store-failed, cancelled]
        detail: { type: string, description: "What is wrong, and what would be right." }
        field: { type: string, description: "The field at fault, such as `rules.fishers`." }
        line: { type: integer, description: "In a script, or in JSON that cannot be parsed." }
        column: { type: integer }
        state: { type: string, description: A script's state at the start of the faulty turn. }
        seed: { $ref: "#/components/schemas/Seed", description: A replay with this seed meets the same fault. }
        remedies: { type: array, items: { enum: [simulate, job] }, description: The ways past a limit. }
