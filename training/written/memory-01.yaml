# Model-written training data: episodes whose later replies depend on earlier ones.
version: 1
name: notes-app
tools:
  create_note: Save a note.
  get_note: Fetch a note.
  delete_note: Delete a note.
  list_notes: List notes.
steps:
  - call: create_note(title="Gift ideas")
    reply: {"id": "nt_8fKq2w", "title": "Gift ideas", "created_at": "2025-03-02T09:14:51Z"}
  - call: create_note(title="Boiler service")
    reply: {"id": "nt_Rz05mD", "title": "Boiler service", "created_at": "2025-03-02T09:16:08Z"}
  - call: get_note(id="nt_8fKq2w")
    reply: {"id": "nt_8fKq2w", "title": "Gift ideas", "created_at": "2025-03-02T09:14:51Z"}
  - call: delete_note(id="nt_8fKq2w")
    reply: {"id": "nt_8fKq2w", "deleted": true}
  - call: get_note(id="nt_8fKq2w")
    outcome: error
    reply: {"error": {"code": "note_not_found", "message": "Note nt_8fKq2w does not exist.", "status": 404}}
  - call: list_notes()
    reply: {"notes": [{"id": "nt_Rz05mD", "title": "Boiler service"}], "total": 1}
---
version: 1
name: api-keys
tools:
  create_key: Issue a key.
  get_key: Describe a key.
  rotate_key: Replace a key's secret.
steps:
  - call: create_key(name="ci")
    reply: {"id": "key_71vb", "name": "ci", "secret": "Hq4xN8rTe2Lw", "scope": "read"}
  - call: create_key(name="metrics")
    reply: {"id": "key_c39k", "name": "metrics", "secret": "p6ZsJ0yVm5Ua", "scope": "read"}
  - call: rotate_key(id="key_71vb")
    reply: {"id": "key_71vb", "name": "ci", "secret": "Bd9Wk3gFo7Xc", "scope": "read"}
  - call: get_key(id="key_c39k")
    reply: {"id": "key_c39k", "name": "metrics", "secret": "p6ZsJ0yVm5Ua", "scope": "read"}
  - call: get_key(id="key_71vb")
    reply: {"id": "key_71vb", "name": "ci", "secret": "Bd9Wk3gFo7Xc", "scope": "read"}
---
version: 1
name: restaurant-tables
tools:
  search: Find restaurants.
  book: Book a table.
  get_booking: Fetch a booking.
  change_party: Change the party size.
steps:
  - call: search(cuisine="Thai")
    reply: {"results": [{"id": "r-5082", "name": "Baan Suan", "rating": 4.6}, {"id": "r-1947", "name": "Lime Leaf", "rating": 4.2}]}
  - call: book(restaurant="r-1947", party=4, time="19:30")
    reply: {"ref": "TQ8L3", "restaurant": "Lime Leaf", "party": 4, "time": "19:30", "table": 17}
  - call: change_party(ref="TQ8L3", party=0)
    outcome: error
    reply: {"error": {"code": "invalid_party_size", "message": "A party must have at least 1 guest.", "status": 422}}
  - call: change_party(ref="TQ8L3", party=3)
    reply: {"ref": "TQ8L3", "restaurant": "Lime Leaf", "party": 3, "time": "19:30", "table": 17}
  - call: book(restaurant="r-5082", party=2, time="12:15")
    reply: {"ref": "MV6D9", "restaurant": "Baan Suan", "party": 2, "time": "12:15", "table": 4}
  - call: get_booking(ref="TQ8L3")
    reply: {"ref": "TQ8L3", "restaurant": "Lime Leaf", "party": 3, "time": "19:30", "table": 17}
---
version: 1
name: droplet-host
tools:
  create_server: Create a server.
  get_server: Describe a server.
  stop_server: Power off a server.
  list_servers: List servers.
steps:
  - call: create_server(name="web-1")
    reply: {"id": 40871593, "name": "web-1", "ip": "10.114.0.37", "status": "active"}
  - call: create_server(name="web-2")
    reply: {"id": 40871648, "name": "web-2", "ip": "10.114.0.82", "status": "active"}
  - call: stop_server(id=40871593)
    reply: {"id": 40871593, "name": "web-1", "status": "off"}
  - call: get_server(id=40871648)
    reply: {"id": 40871648, "name": "web-2", "ip": "10.114.0.82", "status": "active"}
  - call: get_server(id=40871593)
    reply: {"id": 40871593, "name": "web-1", "ip": "10.114.0.37", "status": "off"}
  - call: list_servers()
    reply: {"servers": [{"name": "web-1", "status": "off"}, {"name": "web-2", "status": "active"}]}
---
version: 1
name: staff-directory
tools:
  search_people: Search staff.
  get_person: Fetch a profile.
  set_desk: Move someone's desk.
steps:
  - call: search_people(name="Chen")
    reply: {"people": [{"id": "E2817", "name": "Wei Chen", "team": "Finance"}, {"id": "E6034", "name": "Grace Chen", "team": "Legal"}]}
  - call: get_person(id="E6034")
    reply: {"id": "E6034", "name": "Grace Chen", "team": "Legal", "email": "grace.chen@orlan.com", "desk": "4-118"}
  - call: get_person(id="E2817")
    reply: {"id": "E2817", "name": "Wei Chen", "team": "Finance", "email": "wei.chen@orlan.com", "desk": "2-047"}
  - call: set_desk(id="E6034", desk="5-203")
    reply: {"id": "E6034", "name": "Grace Chen", "previous_desk": "4-118", "desk": "5-203"}
  - call: get_person(id="E6034")
    reply: {"id": "E6034", "name": "Grace Chen", "team": "Legal", "email": "grace.chen@orlan.com", "desk": "5-203"}
---
version: 1
name: gift-cards
tools:
  issue_card: Issue a gift card.
  redeem: Spend from a card.
  get_balance: Balance of a card.
steps:
  - call: issue_card(amount=80)
    reply: {"code": "GK7P-42XM", "balance": 80, "expires": "2026-06-17"}
  - call: issue_card(amount=25)
    reply: {"code": "WD3N-98RA", "balance": 25, "expires": "2026-06-17"}
  - call: redeem(code="GK7P-42XM", amount=30)
    reply: {"code": "GK7P-42XM", "redeemed": 30, "balance": 50}
  - call: redeem(code="WD3N-98RA", amount=40)
    outcome: error
    reply: {"error": {"code": "insufficient_balance", "message": "Card WD3N-98RA holds 25, which is less than 40.", "status": 402}}
  - call: redeem(code="WD3N-98RA", amount=10)
    reply: {"code": "WD3N-98RA", "redeemed": 10, "balance": 15}
  - call: get_balance(code="GK7P-42XM")
    reply: {"code": "GK7P-42XM", "balance": 50, "expires": "2026-06-17"}
---
version: 1
name: video-encoder
tools:
  submitJob: Start encoding.
  getJob: Check a job.
  cancelJob: Cancel a job.
steps:
  - call: submitJob(file="keynote.mov")
    reply: {"jobId": "enc-d41e7", "file": "keynote.mov", "durationSec": 2714, "status": "queued"}
  - call: submitJob(file="teaser.mp4")
    reply: {"jobId": "enc-96b0c", "file": "teaser.mp4", "durationSec": 48, "status": "queued"}
  - call: getJob(jobId="enc-d41e7")
    reply: {"jobId": "enc-d41e7", "file": "keynote.mov", "durationSec": 2714, "status": "running", "percent": 23}
  - call: cancelJob(jobId="enc-96b0c")
    reply: {"jobId": "enc-96b0c", "file": "teaser.mp4", "status": "cancelled"}
  - call: getJob(jobId="enc-d41e7")
    reply: {"jobId": "enc-d41e7", "file": "keynote.mov", "durationSec": 2714, "status": "running", "percent": 71}
  - call: getJob(jobId="enc-96b0c")
    reply: {"jobId": "enc-96b0c", "file": "teaser.mp4", "durationSec": 48, "status": "cancelled", "percent": 0}
---
version: 1
name: city-atlas
tools:
  get_city: Facts about a city.
  save_place: Bookmark a city.
  list_saved: List bookmarks.
steps:
  - call: get_city(name="Oslo")
    reply: {"name": "Oslo", "country": "Norway", "lat": 59.9139, "lon": 10.7522}
  - call: get_city(name="Quito")
    reply: {"name": "Quito", "country": "Ecuador", "lat": -0.1807, "lon": -78.4678}
  - call: get_city(name="Hanoi")
    reply: {"name": "Hanoi", "country": "Vietnam", "lat": 21.0285, "lon": 105.8542}
  - call: save_place(name="Quito")
    reply: {"id": "bm_5s8e", "name": "Quito", "lat": -0.1807, "lon": -78.4678}
  - call: get_city(name="Accra")
    reply: {"name": "Accra", "country": "Ghana", "lat": 5.6037, "lon": -0.187}
  - call: list_saved()
    reply: {"saved": [{"id": "bm_5s8e", "name": "Quito", "country": "Ecuador"}], "total": 1}
---
version: 1
name: webhooks
tools:
  add_hook: Register a webhook.
  get_hook: Fetch a webhook.
  remove_hook: Remove a webhook.
  ping: Send a test event.
steps:
  - call: add_hook(url="https://ops.pinna.io/in")
    reply: {"id": "wh_Lc83vT", "url": "https://ops.pinna.io/in", "signing_key": "e7a90f3b62"}
  - call: add_hook(url="ops.pinna.io/audit")
    outcome: error
    reply: {"error": {"code": "invalid_url", "message": "The URL must begin with https://.", "status": 400}}
  - call: add_hook(url="https://ops.pinna.io/audit")
    reply: {"id": "wh_9nYe4G", "url": "https://ops.pinna.io/audit", "signing_key": "15cd48b7f0"}
  - call: remove_hook(id="wh_9nYe4G")
    reply: {"id": "wh_9nYe4G", "removed": true}
  - call: ping(id="wh_9nYe4G")
    outcome: error
    reply: {"error": {"code": "webhook_not_found", "message": "No webhook has the id wh_9nYe4G.", "status": 404}}
  - call: get_hook(id="wh_Lc83vT")
    reply: {"id": "wh_Lc83vT", "url": "https://ops.pinna.io/in", "signing_key": "e7a90f3b62"}
---
version: 1
name: bike-share
tools:
  find_bikes: Bikes at a dock.
  unlock: Start a trip.
  end_trip: End a trip.
  get_receipt: Receipt of a trip.
steps:
  - call: find_bikes(dock="Canal Street")
    reply: {"bikes": [{"id": "B-6629", "battery": 84}, {"id": "B-3107", "battery": 41}]}
  - call: unlock(bike="B-3107")
    reply: {"trip": "tr_w82hd", "bike": "B-3107", "battery": 41, "started": "08:12"}
  - call: find_bikes(dock="Canal Street")
    reply: {"bikes": [{"id": "B-6629", "battery": 84}]}
  - call: end_trip(trip="tr_w82hd", dock="Mill Lane")
    reply: {"trip": "tr_w82hd", "started": "08:12", "ended": "08:31", "cost": 3.85}
  - call: get_receipt(trip="tr_w82hd")
    reply: {"trip": "tr_w82hd", "bike": "B-3107", "from": "Canal Street", "to": "Mill Lane", "cost": 3.85}
---
version: 1
name: bug-tracker
tools:
  create_bug: File a bug.
  assign: Assign a bug.
  close_bug: Close a bug.
  get_bug: Fetch a bug.
  list_open: List open bugs.
steps:
  - call: create_bug(title="Login loops on Safari")
    reply: {"key": "WEB-2291", "title": "Login loops on Safari", "status": "open"}
  - call: create_bug(title="Logout is slow")
    reply: {"key": "WEB-2292", "title": "Logout is slow", "status": "open"}
  - call: assign(key="WEB-2291", user="farid")
    reply: {"key": "WEB-2291", "assignee": "farid", "status": "open"}
  - call: close_bug(key="WEB-2292")
    reply: {"key": "WEB-2292", "title": "Logout is slow", "status": "closed"}
  - call: close_bug(key="WEB-2292")
    outcome: error
    reply: {"error": {"code": "already_closed", "message": "WEB-2292 is already closed.", "status": 409}}
  - call: get_bug(key="WEB-2291")
    reply: {"key": "WEB-2291", "title": "Login loops on Safari", "assignee": "farid", "status": "open"}
  - call: list_open()
    reply: {"bugs": [{"key": "WEB-2291", "title": "Login loops on Safari"}], "total": 1}
---
version: 1
name: sign-in
tools:
  login: Start a session.
  whoami: Describe a session.
  logout: End a session.
steps:
  - call: login(user="marit")
    reply: {"token": "t9Xc4Lm7QaP2", "user_id": 8143, "role": "editor"}
  - call: login(user="kofi")
    reply: {"token": "Ve05sRb8nJ6y", "user_id": 2760, "role": "admin"}
  - call: whoami(token="t9Xc4Lm7QaP2")
    reply: {"user": "marit", "user_id": 8143, "role": "editor"}
  - call: logout(token="t9Xc4Lm7QaP2")
    reply: {"user": "marit", "logged_out": true}
  - call: whoami(token="t9Xc4Lm7QaP2")
    outcome: error
    reply: {"error": {"code": "invalid_token", "message": "This token has been revoked.", "status": 401}}
  - call: whoami(token="Ve05sRb8nJ6y")
    reply: {"user": "kofi", "user_id": 2760, "role": "admin"}
  - call: login(user="marit")
    reply: {"token": "k3DhW1zUg8Eo", "user_id": 8143, "role": "editor"}
---
version: 1
name: shipping-labels
tools:
  get_rates: Quote a shipment.
  buy_label: Buy a quoted rate.
  track: Track a label.
steps:
  - call: get_rates(to="Denver", lb=4)
    reply: {"rates": [{"id": "rt_a6f2", "carrier": "USPS", "price": 11.45}, {"id": "rt_08dc", "carrier": "FedEx", "price": 19.72}]}
  - call: get_rates(to="Miami", lb=9)
    reply: {"rates": [{"id": "rt_73be", "carrier": "USPS", "price": 18.3}, {"id": "rt_e519", "carrier": "UPS", "price": 24.06}]}
  - call: buy_label(rate="rt_08dc")
    reply: {"tracking": "794613058827", "carrier": "FedEx", "to": "Denver", "price": 19.72}
  - call: buy_label(rate="rt_73be")
    reply: {"tracking": "940551120638", "carrier": "USPS", "to": "Miami", "price": 18.3}
  - call: track(tracking="794613058827")
    reply: {"tracking": "794613058827", "carrier": "FedEx", "to": "Denver", "status": "label_created"}
---
version: 1
name: cloud-drive
tools:
  upload: Upload a file.
  rename: Rename a file.
  share: Make a link.
  get_file: Describe a file.
steps:
  - call: upload(name="lease.pdf")
    reply: {"id": "1xQv7Hn3", "name": "lease.pdf", "bytes": 284617}
  - call: upload(name="floorplan.png")
    reply: {"id": "1Mb92kTe", "name": "floorplan.png", "bytes": 1903448}
  - call: share(id="1xQv7Hn3")
    reply: {"id": "1xQv7Hn3", "name": "lease.pdf", "link": "https://drv.io/s/u4Rj8c"}
  - call: rename(id="1xQv7Hn3", name="lease-signed.pdf")
    reply: {"id": "1xQv7Hn3", "name": "lease-signed.pdf", "bytes": 284617}
  - call: get_file(id="1Mb92kTe")
    reply: {"id": "1Mb92kTe", "name": "floorplan.png", "bytes": 1903448, "link": null}
  - call: get_file(id="1xQv7Hn3")
    reply: {"id": "1xQv7Hn3", "name": "lease-signed.pdf", "bytes": 284617, "link": "https://drv.io/s/u4Rj8c"}
---
version: 1
name: polls
tools:
  create_poll: Start a poll.
  vote: Cast a vote.
  results: Show the count.
steps:
  - call: create_poll(question="Lunch?", options=["pizza", "sushi"])
    reply: {"id": "pl_Ge4x", "question": "Lunch?", "url": "https://tally.vote/Ge4x"}
  - call: vote(poll="pl_Ge4x", option="sushi")
    reply: {"poll": "pl_Ge4x", "option": "sushi", "votes": 1}
  - call: vote(poll="pl_Ge4x", option="tacos")
    outcome: error
    reply: {"error": {"code": "invalid_option", "message": "Poll pl_Ge4x offers pizza and sushi, not tacos.", "status": 422}}
  - call: vote(poll="pl_Ge4x", option="sushi")
    reply: {"poll": "pl_Ge4x", "option": "sushi", "votes": 2}
  - call: vote(poll="pl_Ge4x", option="pizza")
    reply: {"poll": "pl_Ge4x", "option": "pizza", "votes": 1}
  - call: results(poll="pl_Ge4x")
    reply: {"question": "Lunch?", "counts": {"pizza": 1, "sushi": 2}, "total": 3}
---
version: 1
name: used-cars
tools:
  search_cars: Search listings.
  get_listing: Fetch a listing.
  make_offer: Offer a price.
steps:
  - call: search_cars(make="Mazda")
    reply: {"cars": [{"id": "L83051", "model": "CX-5", "price": 21450}, {"id": "L27794", "model": "MX-5", "price": 17980}]}
  - call: search_cars(make="Honda")
    reply: {"cars": [{"id": "L59316", "model": "Civic", "price": 15725}, {"id": "L40268", "model": "CR-V", "price": 26300}]}
  - call: get_listing(id="L27794")
    reply: {"id": "L27794", "make": "Mazda", "model": "MX-5", "price": 17980, "miles": 43812}
  - call: get_listing(id="L59316")
    reply: {"id": "L59316", "make": "Honda", "model": "Civic", "price": 15725, "miles": 67209}
  - call: make_offer(id="L27794", amount=17000)
    reply: {"offer": "of_2kw9", "model": "MX-5", "asking": 17980, "amount": 17000, "status": "sent"}
---
version: 1
name: reminders
tools:
  addReminder: Set a reminder.
  snooze: Delay a reminder.
  deleteReminder: Delete a reminder.
  listReminders: List reminders.
steps:
  - call: addReminder(text="Call the bank", at="10:00")
    reply: {"reminderId": "rm-74c", "text": "Call the bank", "at": "10:00"}
  - call: addReminder(text="Collect keys", at="16:30")
    reply: {"reminderId": "rm-e18", "text": "Collect keys", "at": "16:30"}
  - call: snooze(reminderId="rm-74c", minutes=20)
    reply: {"reminderId": "rm-74c", "text": "Call the bank", "at": "10:20"}
  - call: deleteReminder(reminderId="rm-e18")
    reply: {"reminderId": "rm-e18", "deleted": true}
  - call: snooze(reminderId="rm-e18", minutes=5)
    outcome: error
    reply: {"error": {"code": "reminder_not_found", "message": "Reminder rm-e18 was not found.", "status": 404}}
  - call: listReminders()
    reply: {"reminders": [{"reminderId": "rm-74c", "text": "Call the bank", "at": "10:20"}]}
---
version: 1
name: site-deploys
tools:
  deploy: Deploy a branch.
  get_live: Show the live deployment.
  rollback: Return to a deployment.
steps:
  - call: deploy(branch="main")
    reply: {"id": "dpl_Fh62", "branch": "main", "commit": "a83c1f9", "build_s": 47}
  - call: deploy(branch="new-nav")
    reply: {"id": "dpl_q0Zr", "branch": "new-nav", "commit": "5e7d02b", "build_s": 53}
  - call: get_live()
    reply: {"id": "dpl_q0Zr", "branch": "new-nav", "commit": "5e7d02b"}
  - call: rollback(to="dpl_Fh62")
    reply: {"live": "dpl_Fh62", "replaced": "dpl_q0Zr", "commit": "a83c1f9"}
  - call: get_live()
    reply: {"id": "dpl_Fh62", "branch": "main", "commit": "a83c1f9"}
---
version: 1
name: project-board
tools:
  add_card: Add a card.
  move_card: Move a card.
  get_card: Fetch a card.
  delete_card: Delete a card.
  comment: Comment on a card.
  list_column: List a column.
steps:
  - call: add_card(title="Draft press kit")
    reply: {"id": "c_Yp37", "title": "Draft press kit", "column": "todo"}
  - call: add_card(title="Book photographer")
    reply: {"id": "c_81Ln", "title": "Book photographer", "column": "todo"}
  - call: add_card(title="Order banners")
    history: true
    reply: {"id": "c_vK5s", "title": "Order banners", "column": "todo"}
  - call: comment(id="c_81Ln", text="Ask Ines first")
    history: true
    reply: {"comment_id": 6093, "card": "c_81Ln"}
  - call: move_card(id="c_vK5s", column="doing")
    history: true
    reply: {"id": "c_vK5s", "column": "doing"}
  - call: add_card(title="Print badges")
    history: true
    reply: {"id": "c_4dQe", "title": "Print badges", "column": "todo"}
  - call: comment(id="c_4dQe", text="Need 140")
    history: true
    reply: {"comment_id": 6118, "card": "c_4dQe"}
  - call: move_card(id="c_81Ln", column="done")
    history: true
    reply: {"id": "c_81Ln", "column": "done"}
  - call: delete_card(id="c_4dQe")
    history: true
    reply: {"id": "c_4dQe", "deleted": true}
  - call: get_card(id="c_Yp37")
    reply: {"id": "c_Yp37", "title": "Draft press kit", "column": "todo", "comments": 0}
  - call: get_card(id="c_4dQe")
    outcome: error
    reply: {"error": {"code": "card_not_found", "message": "Card c_4dQe does not exist.", "status": 404}}
  - call: get_card(id="c_81Ln")
    reply: {"id": "c_81Ln", "title": "Book photographer", "column": "done", "comments": 1}
  - call: list_column(column="doing")
    reply: {"column": "doing", "cards": [{"id": "c_vK5s", "title": "Order banners"}]}
---
version: 1
name: savings-bank
tools:
  open_pot: Open a savings pot.
  deposit: Pay in.
  withdraw: Take out.
  get_pot: Describe a pot.
  get_transaction: Fetch a transaction.
steps:
  - call: open_pot(name="Holiday")
    reply: {"id": "pot_73Jd", "name": "Holiday", "rate": 3.85, "balance": 0}
  - call: open_pot(name="Roof")
    reply: {"id": "pot_Xa19", "name": "Roof", "rate": 4.12, "balance": 0}
  - call: deposit(pot="pot_73Jd", amount=240)
    reply: {"txn": "tx_5mB8q", "balance": 240}
  - call: deposit(pot="pot_Xa19", amount=900)
    history: true
    reply: {"txn": "tx_Ce27w", "balance": 900}
  - call: deposit(pot="pot_73Jd", amount=60)
    history: true
    reply: {"txn": "tx_h04Ry", "balance": 300}
  - call: open_pot(name="Bike")
    history: true
    reply: {"id": "pot_n6Ve", "name": "Bike", "rate": 2.9, "balance": 0}
  - call: deposit(pot="pot_n6Ve", amount=35)
    history: true
    reply: {"txn": "tx_9Ltk3", "balance": 35}
  - call: withdraw(pot="pot_Xa19", amount=150)
    history: true
    reply: {"txn": "tx_Uz61f", "balance": 750}
  - call: withdraw(pot="pot_n6Ve", amount=50)
    outcome: error
    reply: {"error": {"code": "insufficient_funds", "message": "Pot pot_n6Ve holds 35, so 50 cannot be withdrawn.", "status": 402}}
  - call: withdraw(pot="pot_n6Ve", amount=20)
    reply: {"txn": "tx_2Gps7", "balance": 15}
  - call: get_pot(id="pot_73Jd")
    reply: {"id": "pot_73Jd", "name": "Holiday", "rate": 3.85, "balance": 300}
  - call: get_transaction(txn="tx_Ce27w")
    reply: {"txn": "tx_Ce27w", "pot": "pot_Xa19", "type": "deposit", "amount": 900}
  - call: get_pot(id="pot_Xa19")
    reply: {"id": "pot_Xa19", "name": "Roof", "rate": 4.12, "balance": 750}
---
version: 1
name: meeting-rooms
tools:
  find_rooms: Find free rooms.
  reserve: Reserve a room.
  get_reservation: Fetch a reservation.
  cancel: Delete a reservation.
steps:
  - call: find_rooms(floor=3)
    reply: {"rooms": [{"name": "Juniper", "seats": 6}, {"name": "Tamarack", "seats": 14}]}
  - call: reserve(room="Tamarack", at="11:00")
    reply: {"id": "rs-9046", "room": "Tamarack", "at": "11:00", "door_code": "7158"}
  - call: find_rooms(floor=5)
    history: true
    reply: {"rooms": [{"name": "Osprey", "seats": 4}, {"name": "Heron", "seats": 10}]}
  - call: reserve(room="Osprey", at="09:30")
    history: true
    reply: {"id": "rs-9071", "room": "Osprey", "at": "09:30", "door_code": "3620"}
  - call: reserve(room="Heron", at="15:00")
    history: true
    reply: {"id": "rs-9088", "room": "Heron", "at": "15:00", "door_code": "8491"}
  - call: find_rooms(floor=1)
    history: true
    reply: {"rooms": [{"name": "Atrium", "seats": 32}]}
  - call: cancel(id="rs-9071")
    history: true
    reply: {"id": "rs-9071", "deleted": true}
  - call: reserve(room="Tamarack", at="11:00")
    outcome: error
    reply: {"error": {"code": "room_taken", "message": "Tamarack is already reserved at 11:00 under rs-9046.", "status": 409}}
  - call: reserve(room="Juniper", at="11:00")
    reply: {"id": "rs-9103", "room": "Juniper", "at": "11:00", "door_code": "2947"}
  - call: get_reservation(id="rs-9046")
    reply: {"id": "rs-9046", "room": "Tamarack", "seats": 14, "at": "11:00", "door_code": "7158"}
  - call: get_reservation(id="rs-9071")
    outcome: error
    reply: {"error": {"code": "reservation_not_found", "message": "Reservation rs-9071 does not exist.", "status": 404}}
  - call: get_reservation(id="rs-9088")
    reply: {"id": "rs-9088", "room": "Heron", "seats": 10, "at": "15:00", "door_code": "8491"}
