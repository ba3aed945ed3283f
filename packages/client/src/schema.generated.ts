/** Generated from engine/openapi.yaml by `pnpm generate`. Do not edit. */
export interface paths {
    "/healthz": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Whether the engine is alive, and how far the game has got */
        get: operations["getHealth"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/scenario": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** What never changes and is public */
        get: operations["getScenario"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/state": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The caller's view, or what changed in it */
        get: operations["getState"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/action": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Give one order, or a list of them
         * @description A list stops at its first refusal, halt or ambush. If its first order is refused, nothing
         *     has changed and the reply is a 4xx; otherwise it is a 200 that says how far the list got.
         */
        post: operations["postAction"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/imagine": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Start a game to try orders in, made from the caller's view alone
         * @description The caller must be to move. The real game is not changed.
         */
        post: operations["postImagine"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/imagined/{game}/{viewer}/rollout": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                game: components["parameters"]["Game"];
                viewer: components["parameters"]["Viewer"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Let built-in players finish copies of an imagined game */
        post: operations["postRollout"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/imagined/{game}/{viewer}/close": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                game: components["parameters"]["Game"];
                viewer: components["parameters"]["Viewer"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Close an imagined game */
        post: operations["postClose"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/openapi.json": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** This contract */
        get: operations["getContract"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        /** @description `[x, y]`: column and row from 0 at the top left. Odd columns sit half a hex lower. */
        Hex: [
            number,
            number
        ];
        Hexes: components["schemas"]["Hex"][];
        /**
         * @description Ships are in the ground layer.
         * @enum {string}
         */
        Layer: "ground" | "air";
        Place: {
            at: components["schemas"]["Hex"];
            layer: components["schemas"]["Layer"];
        };
        Refusal: {
            /** @enum {string} */
            code: "bad_json" | "bad_request" | "bad_action" | "too_large" | "unauthorized" | "spectator" | "not_found" | "method_not_allowed" | "stale_state" | "not_your_turn" | "game_over" | "off_map" | "no_unit" | "ambiguous_unit" | "forbidden_order" | "wrong_phase" | "already_acted" | "unreachable" | "no_target" | "illegal_target" | "no_ammo" | "not_possible" | "not_for_sale" | "no_prestige" | "unit_limit" | "busy" | "record_failed" | "bad_job" | "bad_controls" | "bad_guess" | "not_imagined" | "game_closed" | "too_many_games";
            /** @description Names the cause, and says what would be legal. */
            message: string;
        };
        Health: {
            /** @constant */
            schema: 3;
            /** @description Null between two remote sides, unless the request carries a token. */
            state_version: number | null;
            turn: number;
            to_move: string | null;
            result: components["schemas"]["Result"] | null;
            /** @description For the spectator's token only, each side's facts as the game stands. */
            sides?: {
                [key: string]: components["schemas"]["SideFacts"];
            };
        };
        /** @description How a game ended, and what that means for each side. */
        Result: components["schemas"]["RecordResult"] & {
            outcomes: components["schemas"]["Outcomes"];
            /** @description By side, from the scenario's table; null if that has no row for the label. */
            points: {
                [key: string]: number | null;
            };
        };
        /** @description By side. The winner's allies win with it. */
        Outcomes: {
            [key: string]: "win" | "loss" | "draw";
        };
        /** @description The facts of a finished game. */
        RecordResult: {
            label: string;
            message: string;
            winner: string | null;
            /** @description Absent in the records of release 0.1. */
            outcomes?: components["schemas"]["Outcomes"];
            /** @description The last turn played. */
            turn: number;
            sides: {
                [key: string]: components["schemas"]["SideFacts"];
            };
        };
        SideFacts: {
            /** @description Units on the map. */
            units: number;
            strength: number;
            objectives: number;
            prestige: number;
            /** @description By any cause but merging and escape. */
            units_lost: number;
            strength_lost: number;
            /** @description Hostile ones, by its fire or their surrender. */
            units_destroyed: number;
            strength_destroyed: number;
        };
        PublicScenario: {
            /** @constant */
            schema: 3;
            /** @description The prestige that the caller's side gains as each turn begins. */
            income?: number[];
            /** @description All that the caller's side could buy, with the prestige and the room. */
            prices?: components["schemas"]["Purchase"][];
        } & components["schemas"]["ScenarioFacts"];
        /**
         * @description The public part of the scenario file, in the same shape. It omits the units and the weather
         *     of each turn. Every unit type is listed, used or not, so the list tells nothing of the enemy.
         */
        ScenarioFacts: {
            credit?: string;
            nations?: components["schemas"]["Names"];
            unit_classes?: components["schemas"]["Names"];
            name: string;
            description: string;
            turns: number;
            turn_limit?: number;
            options: {
                [key: string]: boolean;
            };
            forbidden_orders: string[];
            end_when_no_units: boolean;
            victory: components["schemas"]["Victory"];
            /** @description By the label of a result. With no winner, each side gets 0.5. */
            points?: {
                [key: string]: {
                    won: number;
                    lost: number;
                };
            };
            sides: {
                id: string;
                name: string;
                nations: string[];
                allies: string[];
            }[];
            map: {
                width: number;
                height: number;
                /** @description One terrain id a hex. */
                rows: string[];
                names: {
                    at: components["schemas"]["Hex"];
                    name: string;
                }[];
            };
            weather_types: {
                id: string;
                name: string;
                flags: string[];
            }[];
            terrain: components["schemas"]["Terrain"][];
            unit_types: components["schemas"]["UnitType"][];
        };
        Names: {
            id: string;
            name: string;
        }[];
        Victory: {
            /** @enum {string} */
            check: "every_turn" | "last_turn";
            conditions: (components["schemas"]["Outcome"] & {
                all: components["schemas"]["VictoryTest"][];
                any: components["schemas"]["VictoryTest"][];
            })[];
            otherwise: components["schemas"]["Outcome"];
        };
        Outcome: {
            label: string;
            message: string;
            winner: string | null;
        };
        VictoryTest: {
            /** @enum {string} */
            test: "control_all_hexes" | "control_hex" | "control_hex_num" | "turns_left" | "units_killed" | "units_saved" | "units_escaped" | "always" | "more_objectives" | "more_units";
            side?: string | null;
            at?: components["schemas"]["Hex"];
            count?: number;
            tag?: string;
            hexes?: components["schemas"]["Hexes"];
            remove?: boolean;
        };
        Terrain: {
            id: string;
            name: string;
            /** @description How to draw it. */
            look: string;
            min_entrenchment: number;
            max_entrenchment: number;
            max_initiative: number;
            /** @description By weather type. */
            effects: {
                [key: string]: {
                    sight_cost: number;
                    /** @description By movement type. */
                    move_cost: {
                        [key: string]: number | ("all" | "impassable");
                    };
                    flags: string[];
                };
            };
        };
        UnitValues: {
            initiative: number;
            spotting: number;
            movement: number;
            range: number;
            ammo: number;
            fuel: number;
            attack_count: number;
            /** @description By target type. A negative value is return fire only. */
            attack: {
                [key: string]: number;
            };
            ground_defense: number;
            air_defense: number;
            close_defense: number;
            flags: string[];
            cost: number;
        };
        UnitType: {
            id: string;
            name: string;
            class: string;
            target_type: string;
            move_type: string;
            /** @description The nation that can buy it. */
            nation?: string;
        } & components["schemas"]["UnitValues"];
        /** @description A unit as anyone who sees it knows it. */
        Unit: {
            at: components["schemas"]["Hex"];
            layer: components["schemas"]["Layer"];
            side: string;
            type: string;
            strength: number;
            entrenchment: number;
            /** @description 0 to 500; each 100 is a level. */
            experience: number;
            /** @description Lasting suppression; absent when 0. */
            suppression?: number;
            /** @description The type of its transport. */
            transport?: string;
            /**
             * @description Absent when on foot.
             * @enum {string}
             */
            carried?: "mounted" | "sea" | "air";
            /** @description Names it in victory conditions. */
            tag?: string;
        };
        /** @description What only a unit's own side knows. */
        UnitStores: {
            ammo: number;
            fuel: number;
            /** @description This turn's supply rate, in percent. */
            supply: number;
            /** @description Present when merging has made them differ from its type's. */
            values?: components["schemas"]["UnitValues"];
        };
        /** @description Everything that a unit may do now. The optional lists are absent when empty. */
        UnitOrders: {
            moves: components["schemas"]["Hexes"];
            /** @description Destinations reached by transport, not repeated in `moves`. */
            mounted_moves: components["schemas"]["Hexes"];
            attacks: components["schemas"]["Attack"][];
            /** @description The other kinds of order that it may be given. */
            can: ("supply" | "disband" | "merge" | "split" | "embark_sea" | "debark_sea" | "embark_air" | "debark_air" | "drop" | "bomb" | "redeploy")[];
            /** @description Destinations of `embark_sea` or `debark_sea`. */
            sea_moves?: components["schemas"]["Hexes"];
            drops?: components["schemas"]["Hexes"];
            merges?: components["schemas"]["Place"][];
            splits?: {
                to: components["schemas"]["Hex"];
                min: number;
                max: number;
            }[];
            placements?: components["schemas"]["Placements"];
        };
        Attack: {
            target: components["schemas"]["Hex"];
            layer: components["schemas"]["Layer"];
            expected_loss: number;
            expected_kills: number;
            /** @description Of a rugged defence, in percent; absent when 0. */
            rugged_chance?: number;
            /** @description The target's points that it is expected to suppress; absent when 0. */
            suppress?: number;
            /** @description That its fire destroys the target, in percent; absent when 0. */
            kill_chance?: number;
        };
        /** @description Where `deploy` or `redeploy` may put a unit, by layer. */
        Placements: {
            ground: components["schemas"]["Hexes"];
            air: components["schemas"]["Hexes"];
        };
        OwnUnit: components["schemas"]["Unit"] & components["schemas"]["UnitStores"] & components["schemas"]["UnitOrders"];
        ReserveUnit: {
            /** @description Counted for each side apart. */
            id: number;
            type: string;
            nation: string;
            transport?: string;
            strength: number;
            /** @description The first turn on which it may be deployed. */
            due: number;
            can: ("deploy" | "refund")[];
            placements?: components["schemas"]["Placements"];
        };
        /** @description A unit type that the side may buy now. */
        Purchase: {
            unit_type: string;
            cost: number;
            /** @description The transports that it can afford with it. */
            transports: {
                type: string;
                /** @description On top of the unit's. */
                cost: number;
            }[];
        };
        Flag: {
            at: components["schemas"]["Hex"];
            owner: string | null;
            nation: string;
            objective: boolean;
            /** @description On friendly flags: turns until it supplies again. */
            damaged?: number;
        };
        Progress: {
            /** @constant */
            schema: 3;
            /** @description Counts the caller's accepted orders, and those of others that showed to it. */
            state_version: number;
            turn: number;
            turns: number;
            /** @enum {string} */
            phase: "deployment" | "play" | "over";
            /** @description Null for the spectator. */
            side: string | null;
            /** @description Null once the game is over. */
            to_move: string | null;
            weather: string;
            next_weather: string | null;
            prestige: number;
            free_transports?: {
                air: number;
                sea: number;
            };
            /** @description Absent if there is none. At `most` units, a side can buy no more. */
            unit_limit?: {
                /** @description On the map and in reserve. */
                units: number;
                most: number;
            };
            /**
             * @description If the scenario has a forecast, the true weather of every turn from the first, or null
             *     where it has not been told yet.
             */
            forecast?: (string | null)[];
            /** @description What the scenario tells in this turn, and in no other. Absent if nothing. */
            news?: {
                turn: number;
                text: string;
            }[];
            result: components["schemas"]["Result"] | null;
        };
        Board: {
            /** @description The caller's units. The spectator gets every unit here, without orders. */
            units: components["schemas"]["OwnUnit"][];
            allies: components["schemas"]["Unit"][];
            enemies: components["schemas"]["Unit"][];
            flags: components["schemas"]["Flag"][];
            reserve: components["schemas"]["ReserveUnit"][];
            purchases: components["schemas"]["Purchase"][];
            /** @description Character x of row y is `1` if the side sees that hex. */
            seen: string[];
        };
        State: components["schemas"]["Progress"] & components["schemas"]["Board"];
        /**
         * @description Remove the units at `gone`, then put each listed unit and flag in its place. `reserve` and
         *     `purchases` replace the whole list. Whatever did not change is absent.
         */
        Changes: {
            gone?: components["schemas"]["Place"][];
            units?: components["schemas"]["OwnUnit"][];
            allies?: components["schemas"]["Unit"][];
            enemies?: components["schemas"]["Unit"][];
            flags?: components["schemas"]["Flag"][];
            reserve?: components["schemas"]["ReserveUnit"][];
            purchases?: components["schemas"]["Purchase"][];
            seen?: components["schemas"]["SeenRows"];
        };
        /** @description The rows of `seen` that changed, by row number. */
        SeenRows: {
            [key: string]: string;
        };
        Update: components["schemas"]["Progress"] & {
            events: components["schemas"]["Event"][];
            changes: components["schemas"]["Changes"];
        };
        ActionReply: components["schemas"]["Update"] & {
            /** @description How many orders were dealt with, skipped ones included. */
            done: number;
            /** @description Indexes of attacks on a target that the same list had destroyed or driven off. */
            skipped: number[];
            /** @description Why the list stopped, or null if nothing stopped it. */
            stopped: null | {
                index: number;
                /** @enum {string} */
                reason: "refused" | "halted" | "ambushed" | "game_over";
                error?: components["schemas"]["Refusal"];
            };
        };
        /** @description A unit in an event, at the place where the event began. */
        Actor: {
            at: components["schemas"]["Hex"];
            layer: components["schemas"]["Layer"];
            side: string;
            type: string;
        };
        Event: components["schemas"]["TurnEvent"] | components["schemas"]["MoveEvent"] | components["schemas"]["FightEvent"] | components["schemas"]["UnitEvent"] | components["schemas"]["FlagEvent"] | components["schemas"]["ReserveEvent"];
        TurnEvent: {
            /** @enum {string} */
            type: "turn";
            turn: number;
            side: string;
            weather: string;
        };
        MoveEvent: {
            /** @enum {string} */
            type: "move" | "retreat";
            unit: components["schemas"]["Actor"];
            /** @description The hexes on which the caller saw it, start included. */
            path: components["schemas"]["Hexes"];
            /** @description It stopped short of its destination. */
            halted?: boolean;
            /** @description It went on out of sight, so the path ends only where it was last seen. */
            last_seen?: boolean;
        };
        /** @description A unit that the caller could not see is absent, and its loss is 0. */
        FightEvent: {
            /** @enum {string} */
            type: "fight";
            /** @enum {string} */
            kind: "main" | "support" | "ambush";
            attacker?: components["schemas"]["Actor"];
            defender?: components["schemas"]["Actor"];
            attacker_loss: number;
            defender_loss: number;
            notes: ("rugged_defense" | "evaded" | "broken_off" | "attacker_destroyed" | "defender_destroyed")[];
        };
        UnitEvent: {
            /** @enum {string} */
            type: "supply" | "merge" | "split" | "disband" | "embark_sea" | "debark_sea" | "embark_air" | "debark_air" | "drop" | "deploy" | "redeploy" | "surrender" | "crash" | "escape";
            unit: components["schemas"]["Actor"];
            to?: components["schemas"]["Hex"];
        };
        FlagEvent: {
            /** @enum {string} */
            type: "capture" | "bombing";
            at: components["schemas"]["Hex"];
            side: string;
            hit?: boolean;
        };
        ReserveEvent: {
            /** @enum {string} */
            type: "purchase" | "refund";
            side: string;
            id: number;
            unit_type: string;
        };
        Planned: {
            /** @description The version that the order was planned on. A stale one gets 409. */
            state_version?: number;
        };
        ActionList: components["schemas"]["Planned"] & {
            actions: components["schemas"]["Action"][];
        };
        /** @description `layer` and `target_layer` are needed only where two units share a hex. */
        Action: components["schemas"]["HexAction"] | components["schemas"]["TargetAction"] | components["schemas"]["UnitAction"] | components["schemas"]["SplitAction"] | components["schemas"]["RedeployAction"] | components["schemas"]["PurchaseAction"] | components["schemas"]["RefundAction"] | components["schemas"]["DeployAction"] | components["schemas"]["EndTurnAction"];
        HexAction: {
            /** @enum {string} */
            type: "move" | "embark_sea" | "debark_sea" | "drop";
            unit: components["schemas"]["Hex"];
            layer?: components["schemas"]["Layer"];
            to: components["schemas"]["Hex"];
        };
        TargetAction: {
            /** @enum {string} */
            type: "attack" | "merge";
            unit: components["schemas"]["Hex"];
            layer?: components["schemas"]["Layer"];
            target: components["schemas"]["Hex"];
            target_layer?: components["schemas"]["Layer"];
        };
        UnitAction: {
            /** @enum {string} */
            type: "supply" | "disband" | "embark_air" | "debark_air" | "bomb";
            unit: components["schemas"]["Hex"];
            layer?: components["schemas"]["Layer"];
        };
        SplitAction: {
            /** @enum {string} */
            type: "split";
            unit: components["schemas"]["Hex"];
            layer?: components["schemas"]["Layer"];
            to: components["schemas"]["Hex"];
            strength: number;
        };
        RedeployAction: {
            /** @enum {string} */
            type: "redeploy";
            unit: components["schemas"]["Hex"];
            layer?: components["schemas"]["Layer"];
            to: components["schemas"]["Hex"];
            /** @description `air` puts a land unit aboard an aircraft. */
            to_layer?: components["schemas"]["Layer"];
        };
        PurchaseAction: {
            /** @enum {string} */
            type: "purchase";
            unit_type: string;
            transport?: string;
        };
        RefundAction: {
            /** @enum {string} */
            type: "refund";
            id: number;
        };
        DeployAction: {
            /** @enum {string} */
            type: "deploy";
            id: number;
            to: components["schemas"]["Hex"];
            to_layer?: components["schemas"]["Layer"];
        };
        EndTurnAction: {
            /** @enum {string} */
            type: "end_turn";
        };
        /** @description `remote` or a built-in player: for some sides by id, or for all in order of play. */
        Controls: {
            [key: string]: string;
        } | string[];
        ImagineRequest: {
            /** @description Of the imagined dice; 1 if absent. */
            seed?: number;
            /**
             * @description Hidden units. With this list, the units in sight and in it are all that there are.
             *     Without it, a hostile side is taken to have others, so it is never wiped out.
             */
            guesses?: components["schemas"]["Guess"][];
            /** @description Who plays the other sides; `cpu` if absent. */
            controls?: components["schemas"]["Controls"];
        };
        Guess: {
            type: string;
            /** @description A hex that the caller does not see. */
            at: components["schemas"]["Hex"];
            /** @description A hostile side; needed only if there are several. */
            side?: string;
            /** @description 10 if absent. */
            strength?: number;
            entrenchment?: number;
            experience?: number;
            transport?: string;
        };
        Imagined: {
            /** @description Put it before any call, with the same token, to make that call in this game. */
            path: string;
            /** @description The same for each side of the imagined game, and for its `spectator`. */
            paths: {
                [key: string]: string;
            };
        };
        RolloutRequest: {
            games: number;
            /** @description Of the first copy, counted up; 1 if absent. */
            seed?: number;
            /** @description A side that is not named keeps its built-in player, or else gets `cpu`. */
            players?: components["schemas"]["Controls"];
        };
        Rollout: {
            results: components["schemas"]["Result"][];
        };
        /** @description The first line of a game record (JSON Lines). Every later line is a `RecordStep`. */
        RecordHeader: {
            /** @constant */
            format: 1;
            rules_version: number;
            seed: number;
            /** @description By side: `remote`, or the name of a built-in player. */
            controls: {
                [key: string]: string;
            };
            /** @description The whole scenario file. */
            scenario: components["schemas"]["ScenarioFacts"] & {
                [key: string]: unknown;
            };
            hash: string;
            progress: components["schemas"]["RecordProgress"];
            views: components["schemas"]["RecordViews"];
        };
        RecordStep: {
            side: string;
            action: components["schemas"]["Action"];
            /** @description Of the state after the order. */
            hash: string;
            progress: components["schemas"]["RecordProgress"];
            views: components["schemas"]["RecordViews"];
            result?: components["schemas"]["RecordResult"];
        };
        RecordProgress: {
            turn: number;
            /** @enum {string} */
            phase: "deployment" | "play" | "over";
            to_move: string | null;
            weather: string;
        };
        /** @description By side, and `spectator`; absent for one to whom nothing showed. */
        RecordViews: {
            [key: string]: components["schemas"]["RecordView"];
        };
        /** @description What one viewer saw happen, and the changes to its view, without legal orders. */
        RecordView: {
            events?: components["schemas"]["Event"][];
            prestige?: number;
            gone?: components["schemas"]["Place"][];
            /** @description Of every side. Stores are given where the viewer knows them. */
            units?: components["schemas"]["RecordUnit"][];
            flags?: components["schemas"]["Flag"][];
            seen?: components["schemas"]["SeenRows"];
        };
        RecordUnit: components["schemas"]["Unit"] & {
            ammo?: number;
            fuel?: number;
        };
    };
    responses: {
        /** @description The request was refused, and the game is unchanged. */
        Failure: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": {
                    error: components["schemas"]["Refusal"];
                };
            };
        };
    };
    parameters: {
        Game: number;
        Viewer: number;
    };
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
    getHealth: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The game's progress. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Health"];
                };
            };
            default: components["responses"]["Failure"];
        };
    };
    getScenario: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The map, terrain, unit types and victory conditions. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PublicScenario"];
                };
            };
            default: components["responses"]["Failure"];
        };
    };
    getState: {
        parameters: {
            query?: {
                /** @description A `state_version` that the caller has. The reply is then an `Update`. */
                since?: number;
                /**
                 * @description Seconds to hold the reply: until the version passes `since` or, without `since`, until
                 *     it is the caller's turn. The end of the game always releases it.
                 */
                wait?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A `State`, or with `since` an `Update`. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["State"] | components["schemas"]["Update"];
                };
            };
            default: components["responses"]["Failure"];
        };
    };
    postAction: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": (components["schemas"]["Action"] & components["schemas"]["Planned"]) | components["schemas"]["ActionList"];
            };
        };
        responses: {
            /** @description At least one order was carried out. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ActionReply"];
                };
            };
            default: components["responses"]["Failure"];
        };
    };
    postImagine: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["ImagineRequest"];
            };
        };
        responses: {
            /** @description Where the imagined game is. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Imagined"];
                };
            };
            default: components["responses"]["Failure"];
        };
    };
    postRollout: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                game: components["parameters"]["Game"];
                viewer: components["parameters"]["Viewer"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["RolloutRequest"];
            };
        };
        responses: {
            /** @description How each copy ended. The imagined game is not changed. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Rollout"];
                };
            };
            default: components["responses"]["Failure"];
        };
    };
    postClose: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                game: components["parameters"]["Game"];
                viewer: components["parameters"]["Viewer"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description It is closed. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": Record<string, never>;
                };
            };
            default: components["responses"]["Failure"];
        };
    };
    getContract: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The OpenAPI document. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": Record<string, never>;
                };
            };
        };
    };
}
