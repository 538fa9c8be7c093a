version: 4
name: tour
description: A travel agent, on which the tour is given.
task: Pick a holiday, and book a hotel there.
grounding: schema
drafts: false
tools:
  - name: pick_holiday
    description: Pick a city to visit.
    parameters: {type: object, properties: {month: {type: string}}}
    require: []
    returns:
      type: object
      properties:
        city: {type: string}
        currency: {type: string}
        country: {type: string}
      required: [city, currency, country]
  - name: book_hotel
    description: Book a room.
    parameters: {type: object, properties: {nights: {type: integer}}}
    require: []
    returns:
      type: object
      properties:
        booking_id: {type: string}
        message: {type: string}
      required: [booking_id, message]
