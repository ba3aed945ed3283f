openapi: 3.1.0
info:
  title: LGeneral-bench engine
  version: "3"
  license: { name: MIT, identifier: MIT }
  description: |
    One game of LGeneral. Each remote side has its own bearer token; the `spectator` token sees
    everything and gives no orders. Turns count from 1. Lists of hexes and units are in map order:
    by x, then y, ground before air.

    A game made by `/imagine` has all these calls under its own path, such as `/imagined/7/0/state`.
servers:
  - url: http://127.0.0.1:{port}
    variables: { port: { default: "8080" } }
security:
  - token: []

paths:
  /healthz:
    get:
      operationId: getHealth
      summary: Whether the engine is alive, and how far the game has got
      security: [{}, { token: [] }]
      responses:
        "200":
          description: The game's progress.
          content: { application/json: { schema: { $ref: "#/components/schemas/Health" } } }
        default: { $ref: "#/components/responses/Failure" }
  /scenario:
    get:
      operationId: getScenario
      summary: What never changes and is public
      responses:
        "200":
          description: The map, terrain, unit types and victory conditions.
          content: { application/json: { schema: { $ref: "#/components/schemas/PublicScenario" } } }
        default: { $ref: "#/components/responses/Failure" }
  /state:
    get:
      operationId: getState
      summary: The caller's view, or what changed in it
      parameters:
        - name: since
          in: query
          description: A `state_version` that the caller has. The reply is then an `Update`.
          schema: { type: integer, minimum: 0 }
        - name: wait
          in: query
          description: |
            Seconds to hold the reply: until the version passes `since` or, without `since`, until
            it is the caller's turn. The end of the game always releases it.
          schema: { type: number, minimum: 0, maximum: 300 }
      responses:
        "200":
          description: A `State`, or with `since` an `Update`.
          content:
            application/json:
              schema:
                oneOf:
                  - $ref: "#/components/schemas/State"
                  - $ref: "#/components/schemas/Update"
        default: { $ref: "#/components/responses/Failure" }
  /action:
    post:
      operationId: postAction
      summary: Give one order, or a list of them
      description: |
        A list stops at its first refusal, halt or ambush. If its first order is refused, nothing
        has changed and the reply is a 4xx; otherwise it is a 200 that says how far the list got.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              oneOf:
                - allOf:
                    - $ref: "#/components/schemas/Action"
                    - $ref: "#/components/schemas/Planned"
                - $ref: "#/components/schemas/ActionList"
      responses:
        "200":
          description: At least one order was carried out.
          content: { application/json: { schema: { $ref: "#/components/schemas/ActionReply" } } }
        default: { $ref: "#/components/responses/Failure" }
  /imagine:
    post:
      operationId: postImagine
      summary: Start a game to try orders in, made from the caller's view alone
      description: The caller must be to move. The real game is not changed.
      requestBody:
        content: { application/json: { schema: { $ref: "#/components/schemas/ImagineRequest" } } }
      responses:
        "200":
          description: Where the imagined game is.
          content: { application/json: { schema: { $ref: "#/components/schemas/Imagined" } } }
        default: { $ref: "#/components/responses/Failure" }
  /imagined/{game}/{viewer}/rollout:
    parameters:
      - $ref: "#/components/parameters/Game"
      - $ref: "#/components/parameters/Viewer"
    post:
      operationId: postRollout
      summary: Let built-in players finish copies of an imagined game
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/RolloutRequest" } } }
      responses:
        "200":
          description: How each copy ended. The imagined game is not changed.
          content: { application/json: { schema: { $ref: "#/components/schemas/Rollout" } } }
        default: { $ref: "#/components/responses/Failure" }
  /imagined/{game}/{viewer}/close:
    parameters:
      - $ref: "#/components/parameters/Game"
      - $ref: "#/components/parameters/Viewer"
    post:
      operationId: postClose
      summary: Close an imagined game
      responses:
        "200":
          description: It is closed.
          content: { application/json: { schema: { type: object } } }
        default: { $ref: "#/components/responses/Failure" }
  /openapi.json:
    get:
      operationId: getContract
      summary: This contract
      security: []
      responses:
        "200":
          description: The OpenAPI document.
          content: { application/json: { schema: { type: object } } }

components:
  securitySchemes:
    token: { type: http, scheme: bearer }
  parameters:
    Game: { name: game, in: path, required: true, schema: { type: integer } }
    Viewer: { name: viewer, in: path, required: true, schema: { type: integer } }
  responses:
    Failure:
      description: The request was refused, and the game is unchanged.
      content:
        application/json:
          schema:
            type: object
            required: [error]
            properties:
              error: { $ref: "#/components/schemas/Refusal" }

  schemas:
    Hex:
      description: "`[x, y]`: column and row from 0 at the top left. Odd columns sit half a hex lower."
      type: array
      prefixItems: [{ type: integer }, { type: integer }]
      minItems: 2
      maxItems: 2
    Hexes: { type: array, items: { $ref: "#/components/schemas/Hex" } }
    Layer: { type: string, enum: [ground, air], description: Ships are in the ground layer. }
    Place:
      type: object
      required: [at, layer]
      properties:
        at: { $ref: "#/components/schemas/Hex" }
        layer: { $ref: "#/components/schemas/Layer" }

    Refusal:
      type: object
      required: [code, message]
      properties:
        code:
          type: string
          enum:
            - bad_json
            - bad_request
            - bad_action
            - too_large
            - unauthorized
            - spectator
            - not_found
            - method_not_allowed
            - stale_state
            - not_your_turn
            - game_over
            - off_map
            - no_unit
            - ambiguous_unit
            - forbidden_order
            - wrong_phase
            - already_acted
            - unreachable
            - no_target
            - illegal_target
            - no_ammo
            - not_possible
            - not_for_sale
            - no_prestige
            - unit_limit
            - busy
            - record_failed
            - bad_job
            - bad_controls
            - bad_guess
            - not_imagined
            - game_closed
            - too_many_games
        message: { type: string, description: "Names the cause, and says what would be legal." }

    Health:
      type: object
      required: [schema, state_version, turn, to_move, result]
      properties:
        schema: { type: integer, const: 3 }
        state_version:
          type: [integer, "null"]
          description: Null between two remote sides, unless the request carries a token.
        turn: { type: integer }
        to_move: { type: [string, "null"] }
        result: { oneOf: [{ $ref: "#/components/schemas/Result" }, { type: "null" }] }
        sides:
          description: For the spectator's token only, each side's facts as the game stands.
          type: object
          additionalProperties: { $ref: "#/components/schemas/SideFacts" }

    Result:
      description: How a game ended, and what that means for each side.
      allOf:
        - $ref: "#/components/schemas/RecordResult"
        - type: object
          required: [outcomes, points]
          properties:
            outcomes: { $ref: "#/components/schemas/Outcomes" }
            points:
              description: By side, from the scenario's table; null if that has no row for the label.
              type: object
              additionalProperties: { type: [number, "null"] }
    Outcomes:
      description: By side. The winner's allies win with it.
      type: object
      additionalProperties: { type: string, enum: [win, loss, draw] }
    RecordResult:
      description: The facts of a finished game.
      type: object
      required: [label, message, winner, turn, sides]
      properties:
        label: { type: string }
        message: { type: string }
        winner: { type: [string, "null"] }
        outcomes:
          $ref: "#/components/schemas/Outcomes"
          description: Absent in the records of release 0.1.
        turn: { type: integer, description: The last turn played. }
        sides:
          type: object
          additionalProperties: { $ref: "#/components/schemas/SideFacts" }
    SideFacts:
      type: object
      required:
        - units
        - strength
        - objectives
        - prestige
        - units_lost
        - strength_lost
        - units_destroyed
        - strength_destroyed
      properties:
        units: { type: integer, description: Units on the map. }
        strength: { type: integer }
        objectives: { type: integer }
        prestige: { type: integer }
        units_lost: { type: integer, description: By any cause but merging and escape. }
        strength_lost: { type: integer }
        units_destroyed:
          { type: integer, description: "Hostile ones, by its fire or their surrender." }
        strength_destroyed: { type: integer }

    PublicScenario:
      allOf:
        - type: object
          required: [schema]
          properties:
            schema: { type: integer, const: 3 }
            income:
              description: The prestige that the caller's side gains as each turn begins.
              type: array
              items: { type: integer }
            prices:
              description: All that the caller's side could buy, with the prestige and the room.
              type: array
              items: { $ref: "#/components/schemas/Purchase" }
        - $ref: "#/components/schemas/ScenarioFacts"
    ScenarioFacts:
      type: object
      required:
        - name
        - description
        - turns
        - options
        - forbidden_orders
        - end_when_no_units
        - victory
        - sides
        - map
        - weather_types
        - terrain
        - unit_types
      description: |
        The public part of the scenario file, in the same shape. It omits the units and the weather
        of each turn. Every unit type is listed, used or not, so the list tells nothing of the enemy.
      properties:
        credit: { type: string }
        nations: { $ref: "#/components/schemas/Names" }
        unit_classes: { $ref: "#/components/schemas/Names" }
        name: { type: string }
        description: { type: string }
        turns: { type: integer }
        turn_limit: { type: integer }
        options: { type: object, additionalProperties: { type: boolean } }
        forbidden_orders: { type: array, items: { type: string } }
        end_when_no_units: { type: boolean }
        victory: { $ref: "#/components/schemas/Victory" }
        points:
          description: By the label of a result. With no winner, each side gets 0.5.
          type: object
          additionalProperties:
            type: object
            required: [won, lost]
            properties: { won: { type: number }, lost: { type: number } }
        sides:
          type: array
          items:
            type: object
            required: [id, name, nations, allies]
            properties:
              id: { type: string }
              name: { type: string }
              nations: { type: array, items: { type: string } }
              allies: { type: array, items: { type: string } }
        map:
          type: object
          required: [width, height, rows, names]
          properties:
            width: { type: integer }
            height: { type: integer }
            rows: { type: array, items: { type: string }, description: One terrain id a hex. }
            names:
              type: array
              items:
                type: object
                required: [at, name]
                properties: { at: { $ref: "#/components/schemas/Hex" }, name: { type: string } }
        weather_types:
          type: array
          items:
            type: object
            required: [id, name, flags]
            properties:
              id: { type: string }
              name: { type: string }
              flags: { type: array, items: { type: string } }
        terrain: { type: array, items: { $ref: "#/components/schemas/Terrain" } }
        unit_types: { type: array, items: { $ref: "#/components/schemas/UnitType" } }
    Names:
      type: array
      items:
        type: object
        required: [id, name]
        properties: { id: { type: string }, name: { type: string } }
    Victory:
      type: object
      required: [check, conditions, otherwise]
      properties:
        check: { type: string, enum: [every_turn, last_turn] }
        conditions:
          type: array
          items:
            allOf:
              - $ref: "#/components/schemas/Outcome"
              - type: object
                required: [all, any]
                properties:
                  all: { type: array, items: { $ref: "#/components/schemas/VictoryTest" } }
                  any: { type: array, items: { $ref: "#/components/schemas/VictoryTest" } }
        otherwise: { $ref: "#/components/schemas/Outcome" }
    Outcome:
      type: object
      required: [label, message, winner]
      properties:
        label: { type: string }
        message: { type: string }
        winner: { type: [string, "null"] }
    VictoryTest:
      type: object
      required: [test]
      properties:
        test:
          type: string
          enum:
            - control_all_hexes
            - control_hex
            - control_hex_num
            - turns_left
            - units_killed
            - units_saved
            - units_escaped
            - always
            - more_objectives
            - more_units
        side: { type: [string, "null"] }
        at: { $ref: "#/components/schemas/Hex" }
        count: { type: integer }
        tag: { type: string }
        hexes: { $ref: "#/components/schemas/Hexes" }
        remove: { type: boolean }
    Terrain:
      type: object
      required: [id, name, look, min_entrenchment, max_entrenchment, max_initiative, effects]
      properties:
        id: { type: string }
        name: { type: string }
        look: { type: string, description: How to draw it. }
        min_entrenchment: { type: integer }
        max_entrenchment: { type: integer }
        max_initiative: { type: integer }
        effects:
          description: By weather type.
          type: object
          additionalProperties:
            type: object
            required: [sight_cost, move_cost, flags]
            properties:
              sight_cost: { type: integer }
              move_cost:
                description: By movement type.
                type: object
                additionalProperties:
                  oneOf: [{ type: integer }, { type: string, enum: [all, impassable] }]
              flags: { type: array, items: { type: string } }
    UnitValues:
      type: object
      required:
        - initiative
        - spotting
        - movement
        - range
        - ammo
        - fuel
        - attack_count
        - attack
        - ground_defense
        - air_defense
        - close_defense
        - flags
        - cost
      properties:
        initiative: { type: integer }
        spotting: { type: integer }
        movement: { type: integer }
        range: { type: integer }
        ammo: { type: integer }
        fuel: { type: integer }
        attack_count: { type: integer }
        attack:
          description: By target type. A negative value is return fire only.
          type: object
          additionalProperties: { type: integer }
        ground_defense: { type: integer }
        air_defense: { type: integer }
        close_defense: { type: integer }
        flags: { type: array, items: { type: string } }
        cost: { type: integer }
    UnitType:
      allOf:
        - type: object
          required: [id, name, class, target_type, move_type]
          properties:
            id: { type: string }
            name: { type: string }
            class: { type: string }
            target_type: { type: string }
            move_type: { type: string }
            nation: { type: string, description: The nation that can buy it. }
        - $ref: "#/components/schemas/UnitValues"

    Unit:
      description: A unit as anyone who sees it knows it.
      type: object
      required: [at, layer, side, type, strength, entrenchment, experience]
      properties:
        at: { $ref: "#/components/schemas/Hex" }
        layer: { $ref: "#/components/schemas/Layer" }
        side: { type: string }
        type: { type: string }
        strength: { type: integer }
        entrenchment: { type: integer }
        experience: { type: integer, description: "0 to 500; each 100 is a level." }
        suppression: { type: integer, description: "Lasting suppression; absent when 0." }
        transport: { type: string, description: The type of its transport. }
        carried: { type: string, enum: [mounted, sea, air], description: Absent when on foot. }
        tag: { type: string, description: Names it in victory conditions. }
    UnitStores:
      description: What only a unit's own side knows.
      type: object
      required: [ammo, fuel, supply]
      properties:
        ammo: { type: integer }
        fuel: { type: integer }
        supply: { type: integer, description: "This turn's supply rate, in percent." }
        values:
          $ref: "#/components/schemas/UnitValues"
          description: Present when merging has made them differ from its type's.
    UnitOrders:
      description: Everything that a unit may do now. The optional lists are absent when empty.
      type: object
      required: [moves, mounted_moves, attacks, can]
      properties:
        moves: { $ref: "#/components/schemas/Hexes" }
        mounted_moves:
          $ref: "#/components/schemas/Hexes"
          description: Destinations reached by transport, not repeated in `moves`.
        attacks: { type: array, items: { $ref: "#/components/schemas/Attack" } }
        can:
          description: The other kinds of order that it may be given.
          type: array
          items:
            type: string
            enum:
              - supply
              - disband
              - merge
              - split
              - embark_sea
              - debark_sea
              - embark_air
              - debark_air
              - drop
              - bomb
              - redeploy
        sea_moves:
          $ref: "#/components/schemas/Hexes"
          description: Destinations of `embark_sea` or `debark_sea`.
        drops: { $ref: "#/components/schemas/Hexes" }
        merges: { type: array, items: { $ref: "#/components/schemas/Place" } }
        splits:
          type: array
          items:
            type: object
            required: [to, min, max]
            properties:
              to: { $ref: "#/components/schemas/Hex" }
              min: { type: integer }
              max: { type: integer }
        placements: { $ref: "#/components/schemas/Placements" }
    Attack:
      type: object
      required: [target, layer, expected_loss, expected_kills]
      properties:
        target: { $ref: "#/components/schemas/Hex" }
        layer: { $ref: "#/components/schemas/Layer" }
        expected_loss: { type: integer }
        expected_kills: { type: integer }
        rugged_chance:
          { type: integer, description: "Of a rugged defence, in percent; absent when 0." }
        suppress:
          type: integer
          description: The target's points that it is expected to suppress; absent when 0.
        kill_chance:
          type: integer
          description: That its fire destroys the target, in percent; absent when 0.
    Placements:
      description: Where `deploy` or `redeploy` may put a unit, by layer.
      type: object
      required: [ground, air]
      properties:
        ground: { $ref: "#/components/schemas/Hexes" }
        air: { $ref: "#/components/schemas/Hexes" }
    OwnUnit:
      allOf:
        - $ref: "#/components/schemas/Unit"
        - $ref: "#/components/schemas/UnitStores"
        - $ref: "#/components/schemas/UnitOrders"
    ReserveUnit:
      type: object
      required: [id, type, nation, strength, due, can]
      properties:
        id: { type: integer, description: Counted for each side apart. }
        type: { type: string }
        nation: { type: string }
        transport: { type: string }
        strength: { type: integer }
        due: { type: integer, description: The first turn on which it may be deployed. }
        can: { type: array, items: { type: string, enum: [deploy, refund] } }
        placements: { $ref: "#/components/schemas/Placements" }
    Purchase:
      description: A unit type that the side may buy now.
      type: object
      required: [unit_type, cost, transports]
      properties:
        unit_type: { type: string }
        cost: { type: integer }
        transports:
          type: array
          description: The transports that it can afford with it.
          items:
            type: object
            required: [type, cost]
            properties:
              type: { type: string }
              cost: { type: integer, description: On top of the unit's. }
    Flag:
      type: object
      required: [at, owner, nation, objective]
      properties:
        at: { $ref: "#/components/schemas/Hex" }
        owner: { type: [string, "null"] }
        nation: { type: string }
        objective: { type: boolean }
        damaged: { type: integer, description: "On friendly flags: turns until it supplies again." }

    Progress:
      type: object
      required:
        [
          schema,
          state_version,
          turn,
          turns,
          phase,
          side,
          to_move,
          weather,
          next_weather,
          prestige,
          result,
        ]
      properties:
        schema: { type: integer, const: 3 }
        state_version:
          type: integer
          description: Counts the caller's accepted orders, and those of others that showed to it.
        turn: { type: integer }
        turns: { type: integer }
        phase: { type: string, enum: [deployment, play, over] }
        side: { type: [string, "null"], description: Null for the spectator. }
        to_move: { type: [string, "null"], description: Null once the game is over. }
        weather: { type: string }
        next_weather: { type: [string, "null"] }
        prestige: { type: integer }
        free_transports:
          type: object
          required: [air, sea]
          properties: { air: { type: integer }, sea: { type: integer } }
        unit_limit:
          description: Absent if there is none. At `most` units, a side can buy no more.
          type: object
          required: [units, most]
          properties:
            units: { type: integer, description: On the map and in reserve. }
            most: { type: integer }
        forecast:
          description: |
            If the scenario has a forecast, the true weather of every turn from the first, or null
            where it has not been told yet.
          type: array
          items: { type: [string, "null"] }
        news:
          description: What the scenario tells in this turn, and in no other. Absent if nothing.
          type: array
          items:
            type: object
            required: [turn, text]
            properties: { turn: { type: integer }, text: { type: string } }
        result: { oneOf: [{ $ref: "#/components/schemas/Result" }, { type: "null" }] }
    Board:
      type: object
      required: [units, allies, enemies, flags, reserve, purchases, seen]
      properties:
        units:
          description: The caller's units. The spectator gets every unit here, without orders.
          type: array
          items: { $ref: "#/components/schemas/OwnUnit" }
        allies: { type: array, items: { $ref: "#/components/schemas/Unit" } }
        enemies: { type: array, items: { $ref: "#/components/schemas/Unit" } }
        flags: { type: array, items: { $ref: "#/components/schemas/Flag" } }
        reserve: { type: array, items: { $ref: "#/components/schemas/ReserveUnit" } }
        purchases: { type: array, items: { $ref: "#/components/schemas/Purchase" } }
        seen:
          description: Character x of row y is `1` if the side sees that hex.
          type: array
          items: { type: string }
    State:
      allOf:
        - $ref: "#/components/schemas/Progress"
        - $ref: "#/components/schemas/Board"
    Changes:
      description: |
        Remove the units at `gone`, then put each listed unit and flag in its place. `reserve` and
        `purchases` replace the whole list. Whatever did not change is absent.
      type: object
      properties:
        gone: { type: array, items: { $ref: "#/components/schemas/Place" } }
        units: { type: array, items: { $ref: "#/components/schemas/OwnUnit" } }
        allies: { type: array, items: { $ref: "#/components/schemas/Unit" } }
        enemies: { type: array, items: { $ref: "#/components/schemas/Unit" } }
        flags: { type: array, items: { $ref: "#/components/schemas/Flag" } }
        reserve: { type: array, items: { $ref: "#/components/schemas/ReserveUnit" } }
        purchases: { type: array, items: { $ref: "#/components/schemas/Purchase" } }
        seen: { $ref: "#/components/schemas/SeenRows" }
    SeenRows:
      description: The rows of `seen` that changed, by row number.
      type: object
      additionalProperties: { type: string }
    Update:
      allOf:
        - $ref: "#/components/schemas/Progress"
        - type: object
          required: [events, changes]
          properties:
            events: { type: array, items: { $ref: "#/components/schemas/Event" } }
            changes: { $ref: "#/components/schemas/Changes" }
    ActionReply:
      allOf:
        - $ref: "#/components/schemas/Update"
        - type: object
          required: [done, skipped, stopped]
          properties:
            done:
              {
                type: integer,
                description: "How many orders were dealt with, skipped ones included.",
              }
            skipped:
              description: Indexes of attacks on a target that the same list had destroyed or driven off.
              type: array
              items: { type: integer }
            stopped:
              description: Why the list stopped, or null if nothing stopped it.
              oneOf:
                - type: "null"
                - type: object
                  required: [index, reason]
                  properties:
                    index: { type: integer }
                    reason: { type: string, enum: [refused, halted, ambushed, game_over] }
                    error: { $ref: "#/components/schemas/Refusal" }

    Actor:
      description: A unit in an event, at the place where the event began.
      type: object
      required: [at, layer, side, type]
      properties:
        at: { $ref: "#/components/schemas/Hex" }
        layer: { $ref: "#/components/schemas/Layer" }
        side: { type: string }
        type: { type: string }
    Event:
      oneOf:
        - $ref: "#/components/schemas/TurnEvent"
        - $ref: "#/components/schemas/MoveEvent"
        - $ref: "#/components/schemas/FightEvent"
        - $ref: "#/components/schemas/UnitEvent"
        - $ref: "#/components/schemas/FlagEvent"
        - $ref: "#/components/schemas/ReserveEvent"
    TurnEvent:
      type: object
      required: [type, turn, side, weather]
      properties:
        type: { type: string, enum: [turn] }
        turn: { type: integer }
        side: { type: string }
        weather: { type: string }
    MoveEvent:
      type: object
      required: [type, unit, path]
      properties:
        type: { type: string, enum: [move, retreat] }
        unit: { $ref: "#/components/schemas/Actor" }
        path:
          $ref: "#/components/schemas/Hexes"
          description: The hexes on which the caller saw it, start included.
        halted: { type: boolean, description: It stopped short of its destination. }
        last_seen:
          type: boolean
          description: It went on out of sight, so the path ends only where it was last seen.
    FightEvent:
      type: object
      required: [type, kind, attacker_loss, defender_loss, notes]
      description: A unit that the caller could not see is absent, and its loss is 0.
      properties:
        type: { type: string, enum: [fight] }
        kind: { type: string, enum: [main, support, ambush] }
        attacker: { $ref: "#/components/schemas/Actor" }
        defender: { $ref: "#/components/schemas/Actor" }
        attacker_loss: { type: integer }
        defender_loss: { type: integer }
        notes:
          type: array
          items:
            type: string
            enum: [rugged_defense, evaded, broken_off, attacker_destroyed, defender_destroyed]
    UnitEvent:
      type: object
      required: [type, unit]
      properties:
        type:
          type: string
          enum:
            - supply
            - merge
            - split
            - disband
            - embark_sea
            - debark_sea
            - embark_air
            - debark_air
            - drop
            - deploy
            - redeploy
            - surrender
            - crash
            - escape
        unit: { $ref: "#/components/schemas/Actor" }
        to: { $ref: "#/components/schemas/Hex" }
    FlagEvent:
      type: object
      required: [type, at, side]
      properties:
        type: { type: string, enum: [capture, bombing] }
        at: { $ref: "#/components/schemas/Hex" }
        side: { type: string }
        hit: { type: boolean }
    ReserveEvent:
      type: object
      required: [type, side, id, unit_type]
      properties:
        type: { type: string, enum: [purchase, refund] }
        side: { type: string }
        id: { type: integer }
        unit_type: { type: string }

    Planned:
      type: object
      properties:
        state_version:
          type: integer
          description: The version that the order was planned on. A stale one gets 409.
    ActionList:
      allOf:
        - $ref: "#/components/schemas/Planned"
        - type: object
          required: [actions]
          properties:
            actions:
              type: array
              minItems: 1
              maxItems: 1000
              items: { $ref: "#/components/schemas/Action" }
    Action:
      description: "`layer` and `target_layer` are needed only where two units share a hex."
      oneOf:
        - $ref: "#/components/schemas/HexAction"
        - $ref: "#/components/schemas/TargetAction"
        - $ref: "#/components/schemas/UnitAction"
        - $ref: "#/components/schemas/SplitAction"
        - $ref: "#/components/schemas/RedeployAction"
        - $ref: "#/components/schemas/PurchaseAction"
        - $ref: "#/components/schemas/RefundAction"
        - $ref: "#/components/schemas/DeployAction"
        - $ref: "#/components/schemas/EndTurnAction"
    HexAction:
      type: object
      required: [type, unit, to]
      properties:
        type: { type: string, enum: [move, embark_sea, debark_sea, drop] }
        unit: { $ref: "#/components/schemas/Hex" }
        layer: { $ref: "#/components/schemas/Layer" }
        to: { $ref: "#/components/schemas/Hex" }
    TargetAction:
      type: object
      required: [type, unit, target]
      properties:
        type: { type: string, enum: [attack, merge] }
        unit: { $ref: "#/components/schemas/Hex" }
        layer: { $ref: "#/components/schemas/Layer" }
        target: { $ref: "#/components/schemas/Hex" }
        target_layer: { $ref: "#/components/schemas/Layer" }
    UnitAction:
      type: object
      required: [type, unit]
      properties:
        type: { type: string, enum: [supply, disband, embark_air, debark_air, bomb] }
        unit: { $ref: "#/components/schemas/Hex" }
        layer: { $ref: "#/components/schemas/Layer" }
    SplitAction:
      type: object
      required: [type, unit, to, strength]
      properties:
        type: { type: string, enum: [split] }
        unit: { $ref: "#/components/schemas/Hex" }
        layer: { $ref: "#/components/schemas/Layer" }
        to: { $ref: "#/components/schemas/Hex" }
        strength: { type: integer, minimum: 1, maximum: 9 }
    RedeployAction:
      type: object
      required: [type, unit, to]
      properties:
        type: { type: string, enum: [redeploy] }
        unit: { $ref: "#/components/schemas/Hex" }
        layer: { $ref: "#/components/schemas/Layer" }
        to: { $ref: "#/components/schemas/Hex" }
        to_layer:
          {
            $ref: "#/components/schemas/Layer",
            description: "`air` puts a land unit aboard an aircraft.",
          }
    PurchaseAction:
      type: object
      required: [type, unit_type]
      properties:
        type: { type: string, enum: [purchase] }
        unit_type: { type: string }
        transport: { type: string }
    RefundAction:
      type: object
      required: [type, id]
      properties:
        type: { type: string, enum: [refund] }
        id: { type: integer }
    DeployAction:
      type: object
      required: [type, id, to]
      properties:
        type: { type: string, enum: [deploy] }
        id: { type: integer }
        to: { $ref: "#/components/schemas/Hex" }
        to_layer: { $ref: "#/components/schemas/Layer" }
    EndTurnAction:
      type: object
      required: [type]
      properties:
        type: { type: string, enum: [end_turn] }

    Controls:
      description: "`remote` or a built-in player: for some sides by id, or for all in order of play."
      oneOf:
        - { type: object, additionalProperties: { type: string } }
        - { type: array, items: { type: string } }
    ImagineRequest:
      type: object
      properties:
        seed: { type: integer, minimum: 0, description: "Of the imagined dice; 1 if absent." }
        guesses:
          description: |
            Hidden units. With this list, the units in sight and in it are all that there are.
            Without it, a hostile side is taken to have others, so it is never wiped out.
          type: array
          maxItems: 1000
          items: { $ref: "#/components/schemas/Guess" }
        controls:
          $ref: "#/components/schemas/Controls"
          description: Who plays the other sides; `cpu` if absent.
    Guess:
      type: object
      required: [type, at]
      properties:
        type: { type: string }
        at: { $ref: "#/components/schemas/Hex", description: A hex that the caller does not see. }
        side: { type: string, description: A hostile side; needed only if there are several. }
        strength: { type: integer, description: 10 if absent. }
        entrenchment: { type: integer }
        experience: { type: integer }
        transport: { type: string }
    Imagined:
      type: object
      required: [path, paths]
      properties:
        path:
          type: string
          description: Put it before any call, with the same token, to make that call in this game.
        paths:
          description: The same for each side of the imagined game, and for its `spectator`.
          type: object
          additionalProperties: { type: string }
    RolloutRequest:
      type: object
      required: [games]
      properties:
        games: { type: integer, minimum: 1, maximum: 10000 }
        seed:
          { type: integer, minimum: 0, description: "Of the first copy, counted up; 1 if absent." }
        players:
          $ref: "#/components/schemas/Controls"
          description: A side that is not named keeps its built-in player, or else gets `cpu`.
    Rollout:
      type: object
      required: [results]
      properties:
        results: { type: array, items: { $ref: "#/components/schemas/Result" } }

    RecordHeader:
      description: The first line of a game record (JSON Lines). Every later line is a `RecordStep`.
      type: object
      required: [format, rules_version, seed, controls, scenario, hash, progress, views]
      properties:
        format: { type: integer, const: 1 }
        rules_version: { type: integer }
        seed: { type: integer }
        controls:
          description: "By side: `remote`, or the name of a built-in player."
          type: object
          additionalProperties: { type: string }
        scenario:
          description: The whole scenario file.
          allOf:
            - $ref: "#/components/schemas/ScenarioFacts"
            - { type: object, additionalProperties: true }
        hash: { type: string }
        progress: { $ref: "#/components/schemas/RecordProgress" }
        views: { $ref: "#/components/schemas/RecordViews" }
    RecordStep:
      type: object
      required: [side, action, hash, progress, views]
      properties:
        side: { type: string }
        action: { $ref: "#/components/schemas/Action" }
        hash: { type: string, description: Of the state after the order. }
        progress: { $ref: "#/components/schemas/RecordProgress" }
        views: { $ref: "#/components/schemas/RecordViews" }
        result: { $ref: "#/components/schemas/RecordResult" }
    RecordProgress:
      type: object
      required: [turn, phase, to_move, weather]
      properties:
        turn: { type: integer }
        phase: { type: string, enum: [deployment, play, over] }
        to_move: { type: [string, "null"] }
        weather: { type: string }
    RecordViews:
      description: By side, and `spectator`; absent for one to whom nothing showed.
      type: object
      additionalProperties: { $ref: "#/components/schemas/RecordView" }
    RecordView:
      description: What one viewer saw happen, and the changes to its view, without legal orders.
      type: object
      properties:
        events: { type: array, items: { $ref: "#/components/schemas/Event" } }
        prestige: { type: integer }
        gone: { type: array, items: { $ref: "#/components/schemas/Place" } }
        units:
          description: Of every side. Stores are given where the viewer knows them.
          type: array
          items: { $ref: "#/components/schemas/RecordUnit" }
        flags: { type: array, items: { $ref: "#/components/schemas/Flag" } }
        seen: { $ref: "#/components/schemas/SeenRows" }
    RecordUnit:
      allOf:
        - $ref: "#/components/schemas/Unit"
        - type: object
          properties: { ammo: { type: integer }, fuel: { type: integer } }
