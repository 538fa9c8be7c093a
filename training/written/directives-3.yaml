# Model-written episodes that teach free-text directives. Every service and record is fictional.
version: 1
name: tls-certificates
episodes: independent
tools: {issue_cert: Issue a certificate., inspect_cert: Read a host's certificate.}
steps:
- call: inspect_cert(host="shop.example")
  steer: the result should show that it expired on 2 February
  outcome: ok
  reply: {"host": "shop.example", "status": "expired", "not_after": "2025-02-02"}
- call: inspect_cert(host="api.example")
  steer: handshake hangs forever
  outcome: error
  reply: {"error": {"code": "handshake_timeout", "message": "The TLS handshake with api.example timed out.", "status": 504}}
- call: issue_cert(domain="mail.example")
  steer: DNS challenge record is nowhere to be found
  outcome: error
  reply: {"error": {"code": "challenge_failed", "message": "The DNS challenge record for mail.example could not be found.", "status": 403}}
- call: issue_cert(domain="mail.example")
  steer: issue it. add that the old expired cert is still being served
  outcome: warn
  reply: {"cert": "crt_5521", "domain": "mail.example", "status": "issued", "note": "The old expired certificate is still being served."}
- call: issue_cert(domain="dev.example")
  steer: five duplicates this week already, that's the cap
  outcome: error
  reply: {"error": {"code": "duplicate_limit", "message": "dev.example has reached the cap of five duplicate certificates this week.", "status": 429}}
- call: inspect_cert(host="old.example")
  steer: valid, with a security advisory on SHA-1
  outcome: warn
  reply: {"host": "old.example", "status": "valid", "note": "Security advisory: this certificate is signed with SHA-1, which is weak."}
---
version: 1
name: food-delivery
episodes: independent
tools: {order_meal: Order a meal., apply_promo: Apply a promo code.}
steps:
- call: order_meal(restaurant="Pho Lane", dish="beef pho")
  steer: kitchen shut ten minutes ago
  outcome: error
  reply: {"error": {"code": "restaurant_closed", "message": "The kitchen at Pho Lane closed ten minutes ago.", "status": 409}}
- call: order_meal(restaurant="Pho Lane", dish="spring rolls")
  steer: they ran out of beef pho
  outcome: ok
  reply: {"order": "FD-3302", "dish": "spring rolls", "eta_min": 30}
- call: order_meal(restaurant="Pho Lane", dish="beef pho")
  steer: they've run out of beef pho
  outcome: error
  reply: {"error": {"code": "dish_sold_out", "message": "Pho Lane has run out of beef pho.", "status": 409}}
- call: order_meal(restaurant="Satay Hut", dish="gado-gado")
  steer: include an allergy warning for peanuts
  outcome: warn
  reply: {"order": "FD-3318", "dish": "gado-gado", "eta_min": 25, "note": "Allergy warning: this dish contains peanuts."}
- call: apply_promo(code="HELLO20")
  steer: new customers only, and this is a regular
  outcome: error
  reply: {"error": {"code": "promo_not_eligible", "message": "HELLO20 is for new customers only.", "status": 422}}
- call: apply_promo(code="LUNCH")
  steer: knocks 4.50 off
  outcome: ok
  reply: {"code": "LUNCH", "applied": true, "discount": 4.5}
---
version: 1
name: payroll
episodes: independent
tools: {run_payroll: Run a month's payroll., set_salary: Change a salary.}
steps:
- call: run_payroll(month="2025-05")
  steer: 4 timesheets haven't been approved yet so it won't run
  outcome: error
  reply: {"error": {"code": "timesheets_unapproved", "message": "Payroll for 2025-05 cannot run until 4 timesheets are approved.", "status": 409}}
- call: run_payroll(month="2025-05")
  steer: It runs. One employee was skipped for missing bank details, put that in a note.
  outcome: warn
  reply: {"run": "PR-118", "month": "2025-05", "paid": 63, "note": "One employee was skipped because of missing bank details."}
- call: run_payroll(month="2025-06")
  steer: 212 employees, 804,300 total
  outcome: ok
  reply: {"run": "PR-121", "employees": 212, "total": 804300}
- call: set_salary(employee="E-55", annual=9000)
  steer: below minimum wage
  outcome: error
  reply: {"error": {"code": "below_minimum_wage", "message": "A salary of 9000 for E-55 is below the minimum wage.", "status": 422}}
- call: set_salary(employee="E-8", annual=140000)
  steer: you can't give yourself a raise
  outcome: error
  reply: {"error": {"code": "self_edit_forbidden", "message": "You cannot give yourself a raise. Ask another administrator.", "status": 403}}
- call: set_salary(employee="E-31", annual=98000)
  steer: above the pay band, which is only advisory - save and say so
  outcome: warn
  reply: {"employee": "E-31", "annual": 98000, "note": "This salary is above the pay band for the role."}
---
version: 1
name: node-shell
domain: terminal
episodes: independent
steps:
- call: npm install
  steer: success, with 3 high severity vulnerabilities reported
  outcome: warn
  reply: "added 412 packages in 9s\n3 high severity vulnerabilities"
- call: npm install
  steer: peer dependency conflict on react 19
  outcome: error
  reply: "npm error code ERESOLVE\nnpm error Conflicting peer dependency: react@19.0.0\n[exit status 1]"
- call: node --version
  steer: ancient, v12.22.1
  outcome: ok
  reply: "v12.22.1"
- call: npm run build
  steer: runs out of heap
  outcome: error
  reply: "FATAL ERROR: Reached heap limit Allocation failed - JavaScript heap out of memory\n[exit status 134]"
- call: npm run build
  steer: builds, whines that the bundle is over 500 kB
  outcome: warn
  reply: "built in 4.21s\nwarning: the bundle is larger than 500 kB"
- call: npm publish
  steer: 1.4.0 is already out there
  outcome: error
  reply: "npm error 403 You cannot publish over the previously published versions: 1.4.0.\n[exit status 1]"
---
version: 1
name: bike-share
episodes: independent
tools: {rent_bike: Unlock a bike., end_trip: Return a bike to a dock.}
steps:
- call: rent_bike(bike="B-4406")
  steer: last rider reported bad brakes
  outcome: error
  reply: {"error": {"code": "bike_out_of_service", "message": "Bike B-4406 is out of service after a report of bad brakes.", "status": 423}}
- call: rent_bike(bike="B-1290")
  steer: B-4406 has bad brakes
  outcome: ok
  reply: {"trip": "TP-881", "bike": "B-1290", "unlocked": true}
- call: end_trip(trip="TP-870", station="Mill Road")
  steer: no free docks there
  outcome: error
  reply: {"error": {"code": "station_full", "message": "There are no free docks at Mill Road.", "status": 409}}
- call: end_trip(trip="TP-870", station="Mill Road")
  steer: 47 minutes, cost 5.20
  outcome: ok
  reply: {"trip": "TP-870", "minutes": 47, "cost": 5.2}
- call: rent_bike(bike="B-77")
  steer: unlock + caution only 3km of range
  outcome: warn
  reply: {"trip": "TP-894", "bike": "B-77", "unlocked": true, "note": "This bike has only 3 km of range left."}
- call: rent_bike(bike="B-501")
  steer: l'abbonamento è scaduto
  outcome: error
  reply: {"error": {"code": "subscription_expired", "message": "Your subscription has expired. Renew it to rent a bike.", "status": 402}}
---
version: 1
name: search-index
episodes: independent
tools: {query: Search an index., index_doc: Add a document.}
steps:
- call: query(index="articles", q="solar tariffs")
  steer: zero hits
  outcome: ok
  reply: {"total": 0, "hits": []}
- call: query(index="articles", q="solar tariffs")
  steer: one shard timed out; return what you have and admit results are partial
  outcome: warn
  reply: {"total": 2, "hits": ["a-19", "a-204"], "note": "One shard timed out, so the results are partial."}
- call: query(index="articles", q="solar tariffs")
  steer: every shard timed out
  outcome: error
  reply: {"error": {"code": "all_shards_failed", "message": "Every shard of articles timed out.", "status": 504}}
- call: index_doc(index="people", id="p-8")
  steer: mapping says age is an integer but the doc has a string
  outcome: error
  reply: {"error": {"code": "mapping_error", "message": "Document p-8 has a string in field age, which is mapped as an integer.", "status": 400}}
- call: index_doc(index="logs", id="l-551")
  steer: disk watermark tripped, index went read-only
  outcome: error
  reply: {"error": {"code": "index_read_only", "message": "Index logs is read-only because the disk watermark was exceeded.", "status": 507}}
- call: index_doc(index="logs", id="l-552")
  steer: indexed; surface that cluster health is yellow
  outcome: warn
  reply: {"id": "l-552", "result": "created", "note": "Cluster health is yellow."}
---
version: 1
name: insurance-claims
episodes: independent
tools: {file_claim: File a claim., get_claim: Get a claim's status.}
steps:
- call: file_claim(policy="HP-7720", cause="flood", amount=6200)
  steer: floods aren't covered
  outcome: error
  reply: {"error": {"code": "not_covered", "message": "Policy HP-7720 does not cover flood damage.", "status": 422}}
- call: file_claim(policy="HP-314", cause="theft", amount=900)
  steer: They stopped paying premiums in the spring and never noticed the letters, so the policy has lapsed.
  outcome: error
  reply: {"error": {"code": "policy_lapsed", "message": "Policy HP-314 has lapsed because premiums were not paid.", "status": 402}}
- call: file_claim(policy="HP-55", cause="theft", amount=900)
  steer: take the claim, ask for a police report within 14 days
  outcome: warn
  reply: {"claim": "CL-6093", "status": "received", "note": "Please send a police report within 14 days."}
- call: get_claim(id="CL-5510")
  steer: the adjuster is Ms Ibarra and the payout is 1,150
  outcome: ok
  reply: {"id": "CL-5510", "adjuster": "Ms Ibarra", "payout": 1150}
- call: get_claim(id="CL-4871")
  steer: have the status field say rejected
  outcome: ok
  reply: {"id": "CL-4871", "status": "rejected"}
- call: get_claim(id="CL-4871")
  steer: have the call itself rejected, bad api key
  outcome: error
  reply: {"error": {"code": "invalid_api_key", "message": "The API key is not valid.", "status": 401}}
---
version: 1
name: virtual-machines
episodes: independent
tools: {start_vm: Start a machine., attach_disk: Attach a disk.}
steps:
- call: start_vm(id="vm-gpu-3")
  steer: no GPUs to be had in zone b
  outcome: error
  reply: {"error": {"code": "zone_exhausted", "message": "Zone b has no GPUs available for vm-gpu-3.", "status": 503}}
- call: start_vm(id="vm-web-1")
  steer: boots fine. the host is on degraded hardware, notify
  outcome: warn
  reply: {"id": "vm-web-1", "state": "running", "note": "This machine's host is running on degraded hardware."}
- call: attach_disk(vm="vm-db", disk="d-90")
  steer: disk is in use by vm-old
  outcome: error
  reply: {"error": {"code": "disk_in_use", "message": "Disk d-90 is in use by vm-old.", "status": 409}}
- call: attach_disk(vm="vm-db", disk="d-90")
  steer: shows up as /dev/sdf
  outcome: ok
  reply: {"vm": "vm-db", "disk": "d-90", "device": "/dev/sdf"}
- call: start_vm(id="vm-batch")
  steer: nobody paid the bill and the project's suspended
  outcome: error
  reply: {"error": {"code": "project_suspended", "message": "The project is suspended because of an unpaid bill.", "status": 402}}
- call: start_vm(id="vm-batch")
  steer: the bill's overdue yet they're in the grace period, so a reminder is enough
  outcome: warn
  reply: {"id": "vm-batch", "state": "running", "note": "Your bill is overdue. Please pay before the grace period ends."}
---
version: 1
name: social-posts
episodes: independent
tools: {publish_post: Publish a post., follow: Follow an account.}
steps:
- call: follow(handle="greyheron")
  steer: they've blocked us
  outcome: error
  reply: {"error": {"code": "blocked", "message": "You cannot follow greyheron because they have blocked you.", "status": 403}}
- call: follow(handle="quietfox")
  steer: private account so it stays "requested"
  outcome: ok
  reply: {"handle": "quietfox", "status": "requested"}
- call: publish_post(text="Big giveaway, click here")
  steer: moderation rejects it for spammy links
  outcome: error
  reply: {"error": {"code": "moderation_rejected", "message": "Moderation rejected this post because it appears to contain spam links.", "status": 422}}
- call: publish_post(text="Sunset tonight", image="sky.jpg")
  steer: posted. gently point out the missing alt text
  outcome: warn
  reply: {"id": "po_9913", "status": "published", "note": "The image is missing alt text."}
- call: publish_post(text="Good morning")
  steer: posting too fast, cool down 15 mins
  outcome: error
  reply: {"error": {"code": "posting_too_fast", "message": "You are posting too fast. Wait 15 minutes.", "status": 429}}
- call: publish_post(text="Good morning")
  steer: no more rate limit errors please
  outcome: ok
  reply: {"id": "po_9940", "text": "Good morning", "status": "published"}
---
version: 1
name: lab-results
episodes: independent
tools: {get_result: Get a test result., order_test: Order a test.}
steps:
- call: get_result(sample="SP-2210", test="potassium")
  steer: make it high, 6.1
  outcome: ok
  reply: {"sample": "SP-2210", "value": 6.1, "unit": "mmol/L", "flag": "high"}
- call: get_result(sample="SP-2210", test="potassium")
  steer: report it with a comment that the sample was slightly haemolysed
  outcome: warn
  reply: {"sample": "SP-2210", "value": 5.2, "unit": "mmol/L", "note": "The sample was slightly haemolysed."}
- call: get_result(sample="SP-1874", test="ferritin")
  steer: courier lost the sample
  outcome: error
  reply: {"error": {"code": "sample_lost", "message": "Sample SP-1874 was lost by the courier. A new one is needed.", "status": 404}}
- call: order_test(patient="PT-90", test="HbA1c")
  steer: same test was ordered yesterday, don't accept another
  outcome: error
  reply: {"error": {"code": "duplicate_order", "message": "HbA1c was already ordered for PT-90 yesterday.", "status": 409}}
- call: order_test(patient="PT-41", test="lipids")
  steer: remind about 12 hours fasting
  outcome: warn
  reply: {"order": "LO-778", "test": "lipids", "status": "ordered", "note": "The patient should fast for 12 hours beforehand."}
- call: order_test(patient="PT-41", test="TSH")
  steer: the ordering doctor's licence is suspended
  outcome: error
  reply: {"error": {"code": "licence_suspended", "message": "The ordering doctor's licence is suspended.", "status": 403}}
---
version: 1
name: spreadsheets
episodes: independent
tools: {set_cell: Write a cell., get_cell: Read a cell.}
steps:
- call: set_cell(sheet="Budget", cell="C4", value=1200)
  steer: finance protected that range
  outcome: error
  reply: {"error": {"code": "protected_range", "message": "Cell C4 is in a range protected by Finance.", "status": 403}}
- call: get_cell(sheet="Budget", cell="F9")
  steer: the cell holds the text "error pending"
  outcome: ok
  reply: {"cell": "F9", "value": "error pending"}
- call: set_cell(sheet="Plan", cell="B2", value="soon")
  steer: written, though it breaks the date validation rule. soft fail only
  outcome: warn
  reply: {"cell": "B2", "value": "soon", "note": "This value breaks the date validation rule."}
- call: set_cell(sheet="Plan", cell="B2", value="soon")
  steer: it breaks the date validation rule. hard fail
  outcome: error
  reply: {"error": {"code": "validation_failed", "message": "\"soon\" breaks the date validation rule on B2.", "status": 422}}
- call: get_cell(sheet="Q2", cell="A1")
  steer: tab was renamed to Q2-final
  outcome: error
  reply: {"error": {"code": "sheet_not_found", "message": "There is no sheet Q2. It was renamed to Q2-final.", "status": 404}}
- call: get_cell(sheet="Rates", cell="D3")
  steer: mention linked data is stale
  outcome: warn
  reply: {"cell": "D3", "value": 1.084, "note": "The linked data is stale."}
---
version: 1
name: network-shell
domain: terminal
episodes: independent
steps:
- call: ssh deploy@build.example uptime
  steer: our key isn't authorised there
  outcome: error
  reply: "deploy@build.example: Permission denied (publickey).\n[exit status 255]"
- call: ssh deploy@build.example uptime
  steer: it's been up 412 days
  outcome: ok
  reply: " 09:14:02 up 412 days,  1 user,  load average: 0.21, 0.18, 0.11"
- call: curl https://status.example/health
  steer: dns is broken
  outcome: error
  reply: "curl: (6) Could not resolve host: status.example\n[exit status 6]"
- call: curl https://status.example/health
  steer: DNS is fixed now
  outcome: ok
  reply: '{"status":"ok"}'
- call: curl https://old.example/
  steer: their cert ran out
  outcome: error
  reply: "curl: (60) SSL certificate problem: certificate has expired\n[exit status 60]"
- call: ssh ops@files.example hostname
  steer: works, plus the first-connection known hosts warning
  outcome: warn
  reply: "files\nWarning: Permanently added 'files.example' to the list of known hosts."
---
version: 1
name: crypto-wallet
episodes: independent
tools: {send_coins: Send coins., get_tx: Look up a transaction.}
steps:
- call: send_coins(asset="ETH", amount=0.4, to="savings")
  steer: enough for the amount but not for gas
  outcome: error
  reply: {"error": {"code": "insufficient_gas", "message": "The balance covers 0.4 ETH but not the gas fee.", "status": 402}}
- call: send_coins(asset="ETH", amount=0.4, to="savings")
  steer: broadcast it; network's congested so set expectations
  outcome: warn
  reply: {"tx": "0x9c41e2", "amount": 0.4, "status": "broadcast", "note": "The network is congested, so confirmation may be slow."}
- call: get_tx(tx="0x77ab10")
  steer: just 1 confirmation so far
  outcome: ok
  reply: {"tx": "0x77ab10", "confirmations": 1, "status": "confirming"}
- call: send_coins(asset="BTC", amount=2, to="exchange")
  steer: KYC not done
  outcome: error
  reply: {"error": {"code": "kyc_required", "message": "Complete KYC verification before sending BTC.", "status": 403}}
- call: get_tx(tx="0x10fe55")
  steer: imagine the node is still syncing and can't answer
  outcome: error
  reply: {"error": {"code": "node_syncing", "message": "The node is still syncing and cannot look up 0x10fe55.", "status": 503}}
- call: get_tx(tx="0x10fe55")
  steer: withdrawals are paused
  outcome: ok
  reply: {"tx": "0x10fe55", "confirmations": 64, "status": "confirmed"}
---
version: 1
name: building-permits
episodes: independent
tools: {apply_permit: Apply for a permit., book_inspection: Book an inspection.}
steps:
- call: apply_permit(parcel="44-019", work="extension")
  steer: the application is missing a site plan
  outcome: error
  reply: {"error": {"code": "missing_document", "message": "The application for parcel 44-019 is missing a site plan.", "status": 422}}
- call: apply_permit(parcel="44-019", work="extension")
  steer: received, w/ apology for the 10 week backlog
  outcome: warn
  reply: {"permit": "BP-2261", "status": "received", "note": "We apologise for the delay: there is a 10 week backlog."}
- call: apply_permit(parcel="12-770", work="demolition")
  steer: it's a listed historic building. turn them down
  outcome: error
  reply: {"error": {"code": "listed_building", "message": "Parcel 12-770 holds a listed historic building, which cannot be demolished.", "status": 403}}
- call: book_inspection(permit="BP-1904", type="framing")
  steer: first slot is Nov 18
  outcome: ok
  reply: {"permit": "BP-1904", "type": "framing", "date": "2025-11-18"}
- call: book_inspection(permit="BP-1377", type="final")
  steer: a stop-work order is in force
  outcome: error
  reply: {"error": {"code": "stop_work_order", "message": "A stop-work order is in force on permit BP-1377.", "status": 423}}
- call: book_inspection(permit="BP-2050", type="plumbing")
  steer: can it succeed while telling them a failed inspection costs $90 to redo?
  outcome: warn
  reply: {"permit": "BP-2050", "date": "2025-10-06", "note": "A failed inspection costs $90 to redo."}
---
version: 1
name: chess-server
episodes: independent
tools: {make_move: Play a move., challenge: Challenge a player.}
steps:
- call: make_move(game="g-551", move="Nf3")
  steer: not your turn
  outcome: error
  reply: {"error": {"code": "not_your_turn", "message": "It is not your turn in game g-551.", "status": 409}}
- call: make_move(game="g-551", move="Qh7")
  steer: that's checkmate, white wins
  outcome: ok
  reply: {"game": "g-551", "move": "Qh7", "status": "checkmate", "winner": "white"}
- call: make_move(game="g-90", move="Bd3")
  steer: the bishop is pinned to the king
  outcome: error
  reply: {"error": {"code": "illegal_move", "message": "Bd3 is illegal because the bishop is pinned to the king.", "status": 422}}
- call: make_move(game="g-90", move="e4")
  steer: legal move; tell them under 10 seconds remain on their clock
  outcome: warn
  reply: {"game": "g-90", "move": "e4", "note": "Under 10 seconds remain on your clock."}
- call: challenge(player="rookery")
  steer: Соперник не в сети
  outcome: error
  reply: {"error": {"code": "player_offline", "message": "rookery is offline and cannot be challenged.", "status": 409}}
- call: challenge(player="pawnstorm")
  steer: give us the black pieces
  outcome: ok
  reply: {"game": "g-612", "opponent": "pawnstorm", "colour": "black"}
---
version: 1
name: backup-service
episodes: independent
tools: {run_backup: Back up a host., restore: Restore a snapshot.}
steps:
- call: restore(snapshot="snap-0412")
  steer: checksum mismatch
  outcome: error
  reply: {"error": {"code": "checksum_mismatch", "message": "Snapshot snap-0412 has a checksum mismatch and cannot be restored.", "status": 500}}
- call: run_backup(host="nas-1")
  steer: completes, 3 files unreadable, list that as a warning
  outcome: warn
  reply: {"snapshot": "snap-0519", "status": "complete", "files": 48211, "note": "3 files were unreadable and were skipped."}
- call: run_backup(host="nas-1")
  steer: target volume fills up halfway
  outcome: error
  reply: {"error": {"code": "target_full", "message": "The target volume filled up halfway through the backup of nas-1.", "status": 507}}
- call: run_backup(host="laptop-7")
  steer: tiny one, 12 MB
  outcome: ok
  reply: {"snapshot": "snap-0520", "host": "laptop-7", "size_mb": 12}
- call: restore(snapshot="snap-0101")
  steer: retention policy pruned it
  outcome: error
  reply: {"error": {"code": "snapshot_pruned", "message": "Snapshot snap-0101 was pruned by the retention policy.", "status": 410}}
- call: restore(snapshot="snap-0207")
  steer: start it, explaining that cold storage is slow (about 5 hours)
  outcome: warn
  reply: {"snapshot": "snap-0207", "status": "restoring", "note": "Cold storage is slow; expect about 5 hours."}
---
version: 1
name: sales-crm
episodes: independent
tools: {create_contact: Create a contact., move_deal: Move a deal to a stage.}
steps:
- call: create_contact(email="yara@example.com")
  steer: we have her already as ct_204
  outcome: error
  reply: {"error": {"code": "contact_exists", "message": "yara@example.com already exists as contact ct_204.", "status": 409}}
- call: create_contact(email="yara@example.com")
  steer: make the record but hint it may duplicate ct_204
  outcome: warn
  reply: {"id": "ct_981", "email": "yara@example.com", "note": "This contact may be a duplicate of ct_204."}
- call: create_contact(email="ben@example.net")
  steer: owner = Priya, score 85
  outcome: ok
  reply: {"id": "ct_984", "email": "ben@example.net", "owner": "Priya", "score": 85}
- call: move_deal(id="d_61", stage="won")
  steer: close_date is required and blank
  outcome: error
  reply: {"error": {"code": "required_field_missing", "message": "Deal d_61 cannot move to won while close_date is blank.", "status": 400}}
- call: move_deal(id="d_73", stage="proposal")
  steer: plz break this one, db connection pool exhuasted
  outcome: error
  reply: {"error": {"code": "pool_exhausted", "message": "The database connection pool is exhausted. Try again shortly.", "status": 503}}
- call: move_deal(id="d_73", stage="proposal")
  steer: forget what I said about the database being down
  outcome: ok
  reply: {"id": "d_73", "stage": "proposal"}
---
version: 1
name: warehouse-robots
episodes: independent
tools: {send_robot: Send a robot to an aisle., robot_status: Get a robot's status.}
steps:
- call: send_robot(id="amr-12", aisle="D4")
  steer: somebody hit the emergency stop
  outcome: error
  reply: {"error": {"code": "emergency_stop", "message": "amr-12 cannot move because the emergency stop has been pressed.", "status": 423}}
- call: send_robot(id="amr-5", aisle="B1")
  steer: a fallen pallet blocks the aisle
  outcome: error
  reply: {"error": {"code": "path_blocked", "message": "Aisle B1 is blocked by a fallen pallet.", "status": 409}}
- call: send_robot(id="amr-5", aisle="B1")
  steer: a fallen pallet blocks the usual path, so it detours and reports that
  outcome: warn
  reply: {"id": "amr-5", "aisle": "B1", "status": "moving", "note": "Taking a detour because a fallen pallet blocks the usual path."}
- call: robot_status(id="amr-9")
  steer: charging, 8%
  outcome: ok
  reply: {"id": "amr-9", "status": "charging", "battery_percent": 8}
- call: robot_status(id="amr-2")
  steer: it drove into a wifi dead spot
  outcome: error
  reply: {"error": {"code": "robot_unreachable", "message": "amr-2 is in a Wi-Fi dead spot and did not respond.", "status": 504}}
- call: robot_status(id="amr-3")
  steer: attach a maintenance notice on worn wheels
  outcome: warn
  reply: {"id": "amr-3", "status": "idle", "note": "Maintenance is due: the wheels are worn."}
---
version: 1
name: domain-analytics
episodes: independent
tools: {get_report: Get a traffic report., export_events: Export raw events.}
steps:
- call: get_report(site="blog", period="yesterday")
  steer: went viral - 90k visitors
  outcome: ok
  reply: {"site": "blog", "period": "yesterday", "visitors": 90000}
- call: get_report(site="blog", period="last_week")
  steer: footnote that a tracking outage on Tuesday lost some data
  outcome: warn
  reply: {"site": "blog", "visitors": 5120, "note": "Some data was lost in a tracking outage on Tuesday."}
- call: get_report(site="blog", period="last_week")
  steer: total outage
  outcome: error
  reply: {"error": {"code": "service_outage", "message": "Reports are unavailable because of a service outage.", "status": 503}}
- call: get_report(site="blog", period="last_week")
  steer: the outage is over
  outcome: ok
  reply: {"site": "blog", "period": "last_week", "visitors": 6034}
- call: export_events(site="docs", days=900)
  steer: range can't exceed 365 days
  outcome: error
  reply: {"error": {"code": "range_too_long", "message": "The range cannot exceed 365 days; 900 were requested.", "status": 400}}
- call: export_events(site="docs", days=30)
  steer: oauth grant lacks the export scope
  outcome: error
  reply: {"error": {"code": "insufficient_scope", "message": "Your OAuth grant lacks the export scope.", "status": 403}}
---
version: 1
name: psql-shell
domain: terminal
episodes: independent
steps:
- call: psql -c "DROP TABLE drafts"
  steer: a view depends on it
  outcome: error
  reply: "ERROR:  cannot drop table drafts because a view depends on it\n[exit status 1]"
- call: psql -c "DROP TABLE IF EXISTS drafts"
  steer: table's already gone, just the usual notice
  outcome: warn
  reply: "DROP TABLE\nNOTICE:  table \"drafts\" does not exist, skipping"
- call: psql -tAc "SELECT count(*) FROM users"
  steer: answer is 5127
  outcome: ok
  reply: "5127"
- call: psql -c "SELECT 1"
  steer: too many clients connected
  outcome: error
  reply: "psql: error: FATAL:  sorry, too many clients already\n[exit status 2]"
- call: psql -c "INSERT INTO tags VALUES ('red')"
  steer: violates the unique constraint tags_pkey
  outcome: error
  reply: "ERROR:  duplicate key value violates unique constraint \"tags_pkey\"\n[exit status 1]"
- call: psql -c "VACUUM users"
  steer: finish normally but print a collation version mismatch warning
  outcome: warn
  reply: "VACUUM\nWARNING:  database has a collation version mismatch"
---
version: 1
name: car-parks
episodes: independent
tools: {start_parking: Start a parking session., extend_parking: Extend a session.}
steps:
- call: start_parking(zone="Z-40", plate="KX19 ABF")
  steer: residents only after 6pm
  outcome: error
  reply: {"error": {"code": "residents_only", "message": "Zone Z-40 is for residents only after 6pm.", "status": 403}}
- call: start_parking(zone="Z-12", plate="KX19 ABF")
  steer: it's Sunday so it's free
  outcome: ok
  reply: {"session": "PK-660", "zone": "Z-12", "price": 0}
- call: start_parking(zone="Z-8", plate="LM70 TTE")
  steer: ok but cars get towed after 7am for street cleaning, they need to know
  outcome: warn
  reply: {"session": "PK-671", "zone": "Z-8", "note": "Cars will be towed after 7am for street cleaning."}
- call: extend_parking(session="PK-602", minutes=60)
  steer: ok but they've hit the two hour max stay, so no
  outcome: error
  reply: {"error": {"code": "max_stay_reached", "message": "Session PK-602 has reached the two hour maximum stay.", "status": 422}}
- call: extend_parking(session="PK-590", minutes=30)
  steer: card declined
  outcome: error
  reply: {"error": {"code": "card_declined", "message": "Your card was declined, so PK-590 was not extended.", "status": 402}}
- call: extend_parking(session="PK-590", minutes=30)
  steer: primary card declined, backup card used instead - inform the user
  outcome: warn
  reply: {"session": "PK-590", "added_minutes": 30, "note": "Your primary card was declined, so the backup card was used."}
---
version: 1
name: code-review
episodes: independent
tools: {merge_pr: Merge a pull request., approve_pr: Approve a pull request.}
steps:
- call: merge_pr(repo="core", number=482)
  steer: CI is red
  outcome: error
  reply: {"error": {"code": "checks_failing", "message": "Pull request 482 cannot be merged while CI checks are failing.", "status": 409}}
- call: merge_pr(repo="core", number=482)
  steer: CI is green again
  outcome: ok
  reply: {"number": 482, "merged": true, "sha": "e41b7c9"}
- call: merge_pr(repo="core", number=482)
  steer: an optional check failed. merge, and record that
  outcome: warn
  reply: {"number": 482, "merged": true, "note": "An optional check failed."}
- call: approve_pr(repo="docs", number=77)
  steer: the agent wrote this PR itself
  outcome: error
  reply: {"error": {"code": "self_approval", "message": "You wrote pull request 77 and cannot approve it yourself.", "status": 422}}
- call: merge_pr(repo="site", number=19)
  steer: still a draft
  outcome: error
  reply: {"error": {"code": "draft_pull_request", "message": "Pull request 19 is still a draft and cannot be merged.", "status": 409}}
- call: approve_pr(repo="site", number=23)
  steer: when it tries to merge, hit it with a conflict
  outcome: ok
  reply: {"repo": "site", "number": 23, "review": "approved"}
---
version: 1
name: concert-tickets
episodes: independent
tools: {buy_tickets: Buy tickets., transfer_ticket: Give a ticket to someone.}
steps:
- call: buy_tickets(event="EV-riverfest", qty=2)
  steer: sold out in seconds
  outcome: error
  reply: {"error": {"code": "sold_out", "message": "EV-riverfest is sold out.", "status": 409}}
- call: buy_tickets(event="EV-riverfest", qty=2)
  steer: seat them in row F
  outcome: ok
  reply: {"order": "TK-7719", "qty": 2, "row": "F"}
- call: buy_tickets(event="EV-arena9", qty=10)
  steer: limit 4 per person
  outcome: error
  reply: {"error": {"code": "ticket_limit", "message": "There is a limit of 4 tickets per person; you asked for 10.", "status": 422}}
- call: buy_tickets(event="EV-arena9", qty=1)
  steer: que funcione, pero avisa de que la vista es limitada
  outcome: warn
  reply: {"order": "TK-7754", "qty": 1, "note": "This seat has a limited view."}
- call: transfer_ticket(ticket="T-301", to="sam@example.com")
  steer: it's been scanned at the gate
  outcome: error
  reply: {"error": {"code": "ticket_used", "message": "Ticket T-301 has been scanned at the gate and cannot be transferred.", "status": 409}}
- call: transfer_ticket(ticket="T-318", to="sam@example.com")
  steer: stress that the old barcode is now invalid
  outcome: warn
  reply: {"ticket": "T-318", "to": "sam@example.com", "note": "The old barcode is now invalid."}
---
version: 1
name: on-call-paging
episodes: independent
tools: {page: Page a team., get_incident: Get an incident.}
steps:
- call: page(team="storage", summary="Disk errors")
  steer: there's a gap in the rota, no one is on call
  outcome: error
  reply: {"error": {"code": "nobody_on_call", "message": "No one is on call for storage because of a gap in the rota.", "status": 422}}
- call: page(team="storage", summary="Disk errors")
  steer: Wen acknowledges straight away
  outcome: ok
  reply: {"incident": "INC-904", "status": "acknowledged", "responder": "Wen"}
- call: page(team="network", summary="Packet loss")
  steer: page goes out by phone; note SMS is down
  outcome: warn
  reply: {"incident": "INC-911", "status": "triggered", "channel": "phone", "note": "SMS delivery is down."}
- call: get_incident(id="INC-850")
  steer: it's a critical one titled Checkout down
  outcome: ok
  reply: {"id": "INC-850", "title": "Checkout down", "severity": "critical"}
- call: get_incident(id="INC-799")
  steer: restricted to the security team
  outcome: error
  reply: {"error": {"code": "incident_restricted", "message": "INC-799 is restricted to the security team.", "status": 403}}
- call: get_incident(id="INC-802")
  steer: inject a gateway timeout
  outcome: error
  reply: {"error": {"code": "gateway_timeout", "message": "The gateway timed out while fetching INC-802.", "status": 504}}
---
version: 1
name: photo-library
episodes: independent
tools: {upload_photo: Upload a photo., share_album: Share an album.}
steps:
- call: upload_photo(file="pano.tiff")
  steer: 413 pls, it's 310 MB
  outcome: error
  reply: {"error": {"code": "file_too_large", "message": "pano.tiff is 310 MB, which is too large to upload.", "status": 413}}
- call: upload_photo(file="pano.tiff")
  steer: too large so it gets downscaled; succeed and explain
  outcome: warn
  reply: {"id": "ph_6621", "file": "pano.tiff", "note": "The photo was too large and has been downscaled."}
- call: upload_photo(file="cat.jpg")
  steer: virus scanner flags it
  outcome: error
  reply: {"error": {"code": "virus_detected", "message": "The virus scanner flagged cat.jpg, so it was not stored.", "status": 422}}
- call: share_album(album="Lisbon")
  steer: admin has disabled public links
  outcome: error
  reply: {"error": {"code": "sharing_disabled", "message": "Your administrator has disabled public links.", "status": 403}}
- call: share_album(album="Lisbon")
  steer: privacy heads up about location data in the photos
  outcome: warn
  reply: {"album": "Lisbon", "url": "https://pics.example/s/k29x", "note": "These photos contain location data that viewers can see."}
- call: share_album(album="Garden")
  steer: link is good for 7 days
  outcome: ok
  reply: {"album": "Garden", "url": "https://pics.example/s/m71q", "valid_days": 7}
---
version: 1
name: mobile-carrier
episodes: independent
tools: {activate_sim: Activate a SIM., get_usage: Get a line's data use.}
steps:
- call: activate_sim(sim="SIM-8841")
  steer: this one was reported stolen
  outcome: error
  reply: {"error": {"code": "sim_reported_stolen", "message": "SIM-8841 was reported stolen and cannot be activated.", "status": 403}}
- call: activate_sim(sim="SIM-2207")
  steer: 手机被锁定到其他运营商
  outcome: error
  reply: {"error": {"code": "carrier_locked", "message": "The phone is locked to another carrier.", "status": 423}}
- call: activate_sim(sim="SIM-2207")
  steer: active; advise restarting the phone
  outcome: warn
  reply: {"sim": "SIM-2207", "status": "active", "note": "Restart the phone to finish setting up."}
- call: get_usage(line="LN-30")
  steer: 19.6 of 20 GB gone
  outcome: ok
  reply: {"line": "LN-30", "used_gb": 19.6, "allowance_gb": 20}
- call: get_usage(line="LN-30")
  steer: return usage along with a notice that the cap is exceeded and speeds are throttled
  outcome: warn
  reply: {"line": "LN-30", "used_gb": 23.1, "note": "The data cap is exceeded and speeds are throttled."}
- call: get_usage(line="LN-18")
  steer: number was ported out to a competitor
  outcome: error
  reply: {"error": {"code": "number_ported_out", "message": "Line LN-18 was ported out to another carrier.", "status": 410}}
