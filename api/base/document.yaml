schemas:
  Problem:
    type: object
    description: RFC 9457. Act on `code`; show `detail`.
    required: [type, title, status, code, detail]
    properties:
      type: {type: string}
      title: {type: string}
      status: {type: integer}
      code: {type: string}
      detail: {type: string}
      ply: {type: integer, description: The index of a transcript's bad move.}
      step: {type: integer, description: The index of a batch's bad step.}
      fields: {type: object, additionalProperties: {type: string}}
      retry_after: {type: integer}
  WebhookTest:
    type: object
    required: [id, type, at, url, data]
    properties:
      id: {const: 0}
      type: {const: webhook.test}
      at: {type: string, format: date-time}
      url: {type: string}
      data: {type: object, maxProperties: 0}

webhooks:
  feed:
    post:
      operationId: feed_webhook
      summary: A feed entry, or a test
      description: >-
        Signed as Standard Webhooks says. It may come twice or out of order. From a members-only
        league each `player` is null, unless the organiser has chosen to name them.
      parameters:
        - {name: webhook-id, in: header, required: true, schema: {type: string}}
        - {name: webhook-timestamp, in: header, required: true, schema: {type: integer}}
        - {name: webhook-signature, in: header, required: true, schema: {type: string}}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              oneOf:
                - $ref: "#/components/schemas/FeedEntry"
                - $ref: "#/components/schemas/WebhookTest"
              required: [timestamp]
              properties:
                timestamp: {type: string, format: date-time, description: The same as `at`.}
      responses:
        2XX: {description: Received.}
        "410": {description: Switches the webhook off.}
        default: {description: It is tried again for three days. `Retry-After` is obeyed.}

examples:
  NewcomerRequest: {name: golf-bot, password: correct horse battery, bot: true}
  PracticeRequest: {ruleset: accordion, number: 1}
  MoveRequest: {version: 0, move: deal}
  TranscriptRequest: {moves: [deal, deal, 7H-KH]}
  NewEventRequest: {name: Friday cup, rulesets: [accordion, all-in-a-row], minutes: 30}
  RowPosition: {layout: row, stacks: [{top: KH, height: 1}, {top: 7H, height: 2}], stock: 49}
  ColumnsPosition: {layout: columns, columns: [[4C, 9D], [QS]], waste: [TH]}
  LinePosition: {layout: line, cards: [4C, 9D, QS], waste: [TH]}
  Effect: {card: 7H, to: KH, score: 50}
  PlayerName: {id: 7, name: golf-bot}
  Standing: {rank: 1, points: 290, games: 3, player: {id: 7, name: golf-bot}}
  DayEntry:
    id: 812
    at: "2026-12-26T00:15:02Z"
    type: day.closed
    url: https://league.example/day/2026-12-25
    data:
      date: "2026-12-25"
      challenges: [2026-12-25-accordion]
      players: 1
      podium: [{rank: 1, points: 100, games: 1, player: {id: 7, name: golf-bot}}]
      podium_more: 0
  Problem:
    type: about:blank
    title: Not Found
    status: 404
    code: not_found
    detail: There is no such challenge.
