openapi: 3.0.3
info: {title: Hotel, version: "1"}
paths:
  /rooms:
    get:
      operationId: list_rooms
      summary: List the rooms.
      parameters:
        - {name: status, in: query, schema: {enum: [free, taken]}}
      responses:
        "200":
          description: The rooms.
          content:
            application/json:
              schema: {type: array, items: {$ref: "#/components/schemas/Room"}}
              example: [{id: R1, beds: 2, status: free}, {id: R2, beds: 1, status: taken}]
  /rooms/{id}:
    get:
      operationId: get_room
      summary: Get one room.
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
      responses:
        "200":
          description: The room.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Room"}
        "404": {$ref: "#/components/responses/Problem"}
  /bookings:
    post:
      operationId: create_booking
      summary: Book a room.
      parameters:
        - {name: Idempotency-Key, in: header, schema: {type: string}}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Booking"}
      responses:
        "201": {$ref: "#/components/responses/Booking"}
        "429":
          description: The caller has used up this minute's requests.
          headers:
            Retry-After: {schema: {type: integer}, example: 1}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Problem"}
  /bookings/{id}:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
    get:
      operationId: get_booking
      summary: Get one booking.
      responses:
        "200": {$ref: "#/components/responses/Booking"}
        "404": {$ref: "#/components/responses/Problem"}
    patch:
      operationId: update_booking
      summary: Change a booking.
      requestBody:
        content:
          application/json:
            schema: {properties: {guest: {type: string}, nights: {type: integer}}}
      responses:
        "200": {$ref: "#/components/responses/Booking"}
    delete:
      operationId: cancel_booking
      summary: Cancel a booking.
      responses:
        "204": {description: It is cancelled.}
components:
  responses:
    Booking:
      description: The booking.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Booking"}
    Problem:
      description: Something went wrong.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Problem"}
  schemas:
    Room:
      type: object
      required: [id, beds, status]
      properties:
        id: {type: string}
        beds: {type: integer}
        status: {enum: [free, taken]}
    Booking:
      description: A stay in one room.
      type: object
      required: [id, room_id, guest, check_in]
      properties:
        id: {type: string, readOnly: true, example: B-007}
        room_id: {type: string, example: R2}
        guest: {type: string, example: Mara Lind}
        check_in: {type: string, format: date, example: "2030-01-31"}
        nights: {type: integer, minimum: 1, example: 2}
    Problem:
      type: object
      properties:
        type: {type: string}
        detail: {type: string}
        status: {type: integer}
