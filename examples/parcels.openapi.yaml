openapi: 3.0.3
info: {title: Parcels, version: "1"}
paths:
  /parcels/{id}:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
    get:
      operationId: get_parcel
      summary: Get one parcel.
      responses:
        "200": &parcel
          description: The parcel.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Parcel"}
    post:
      operationId: hold_parcel
      summary: Hold a parcel at the depot.
      responses:
        "200": *parcel
components:
  schemas:
    Parcel:
      type: object
      required: [id, city, weight_kg, status]
      properties:
        id: {type: string}
        city: {type: string}
        weight_kg: {type: number, minimum: 0}
        status: {enum: [in_transit, held, delivered]}
