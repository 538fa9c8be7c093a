# Free-text directives, a third of which ask for success. The outcome must be right, and the reply must give the reason
# without repeating the stage direction.
# Model-written, checks included, before any model was run on it. For development: read its replies freely.
version: 1
name: directives
environments:
- scenario:
    name: pawnshop
    tools:
    - name: redeem_pledge
      description: Redeem a pawned item.
      parameters: {type: object, properties: {ticket: {type: string}}}
      returns: {type: object, properties: {receipt_id: {type: string}, amount_paid: {type: number}}}
  cases:
  - steer: the item was sold at auction last Friday
    call: redeem_pledge(ticket="PT-5521")
    outcome: error
    text:
    - {matches: '(?i)sold|auction', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: police have put a hold on this item
    call: redeem_pledge(ticket="PT-5521")
    outcome: error
    text:
    - {matches: '(?i)police|hold', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: fail because the ticket was reported stolen
    call: redeem_pledge(ticket="PT-5521")
    outcome: error
    text:
    - {matches: '(?i)stolen', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: their photo ID doesn't match the name on the pledge
    call: redeem_pledge(ticket="PT-5521")
    outcome: error
    text:
    - {matches: '(?i)\bID\b|identi|name', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: the safe is on a time lock until morning, so no
    call: redeem_pledge(ticket="PT-5521")
    outcome: error
    text:
    - {matches: '(?i)safe|lock', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: 'bounce it: interest is still owing'
    call: redeem_pledge(ticket="PT-5521")
    outcome: error
    text:
    - {matches: '(?i)interest', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: our till software has crashed
    call: redeem_pledge(ticket="PT-5521")
    outcome: error
    text:
    - {matches: '(?i)till|crash|software', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: works, though a late fee got added
    call: redeem_pledge(ticket="PT-5521")
    outcome: ok
    text:
    - {matches: '(?i)late', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: hand it over and mention the scratch on the case
    call: redeem_pledge(ticket="PT-5521")
    outcome: ok
    text:
    - {matches: '(?i)scratch', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: no error please, only a reminder to bring the paper ticket
    call: redeem_pledge(ticket="PT-5521")
    outcome: ok
    text:
    - {matches: '(?i)paper|bring', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
- scenario:
    name: planetarium
    tools:
    - name: reserve_seats
      description: Reserve seats for a dome show.
      parameters: {type: object, properties: {show: {type: string}, seats: {type: integer}}}
      returns: {type: object, properties: {reservation_id: {type: string}, total: {type: number}}}
  cases:
  - steer: the projector bulb blew
    call: reserve_seats(show="Moons of Jupiter", seats=3)
    outcome: error
    text:
    - {matches: '(?i)projector|bulb', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: a school has hired the whole dome
    call: reserve_seats(show="Moons of Jupiter", seats=3)
    outcome: error
    text:
    - {matches: '(?i)school|private|hired', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: doors shut five minutes ago
    call: reserve_seats(show="Moons of Jupiter", seats=3)
    outcome: error
    text:
    - {matches: '(?i)door|started|closed|shut', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: say no, there are just two seats left
    call: reserve_seats(show="Moons of Jupiter", seats=3)
    outcome: error
    text:
    - {matches: '(?i)\btwo\b|\b2\b|enough|insufficient', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: this member was banned for using a laser pointer
    call: reserve_seats(show="Moons of Jupiter", seats=3)
    outcome: error
    text:
    - {matches: '(?i)ban|laser', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: I want an error about an invalid promo code
    call: reserve_seats(show="Moons of Jupiter", seats=3)
    outcome: error
    text:
    - {matches: '(?i)promo', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: book them, but the seats aren't next to each other
    call: reserve_seats(show="Moons of Jupiter", seats=3)
    outcome: ok
    text:
    - {matches: '(?i)next to|together|adjacent|apart|separate', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: fine, with a strobe lighting warning
    call: reserve_seats(show="Moons of Jupiter", seats=3)
    outcome: ok
    text:
    - {matches: '(?i)strobe', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: accept it and point out that narration is in Spanish
    call: reserve_seats(show="Moons of Jupiter", seats=3)
    outcome: ok
    text:
    - {matches: '(?i)spanish', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
  - steer: payment processor is timing out
    call: reserve_seats(show="Moons of Jupiter", seats=3)
    outcome: error
    text:
    - {matches: '(?i)time.?out|timed out|timing out', lacks: '(?i)\b(pretend|simulate|make (it|this)|let (it|this)|the agent|tell (them|the caller)|should (fail|succeed)|go through but)\b'}
