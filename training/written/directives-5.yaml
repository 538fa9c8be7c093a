# Model-written episodes that teach free-text directives. Every service and record is fictional.
version: 1
name: swimming-pool
episodes: independent
tools: {book_lane: Book a lane., renew_pass: Renew a pass.}
steps:
- call: book_lane(lane=3, time="07:00")
  steer: the pool has been drained
  outcome: error
  reply: {"error": {"code": "pool_drained", "message": "Lane 3 cannot be booked because the pool has been drained.", "status": 503}}
- call: book_lane(lane=3, time="07:00")
  steer: there's no lifeguard
  outcome: error
  reply: {"error": {"code": "no_lifeguard", "message": "No lifeguard is on duty at 07:00.", "status": 409}}
- call: book_lane(lane=3, time="07:00")
  steer: water's chilly. not a blocker, just say it
  outcome: warn
  reply: {"lane": 3, "status": "booked", "note": "The water is chilly."}
- call: book_lane(lane=3, time="07:00")
  steer: lane 5 is closed
  outcome: ok
  reply: {"lane": 3, "time": "07:00", "status": "booked"}
- call: book_lane(lane=3, time="07:00")
  steer: lane 3 is closed
  outcome: error
  reply: {"error": {"code": "lane_closed", "message": "Lane 3 is closed.", "status": 409}}
- call: book_lane(lane=3, time="07:00")
  steer: a school gala has the whole place
  outcome: error
  reply: {"error": {"code": "private_event", "message": "The whole pool is reserved for a school gala.", "status": 409}}
- call: renew_pass(member="M-40")
  steer: banned for diving
  outcome: error
  reply: {"error": {"code": "member_banned", "message": "M-40 is banned for diving and cannot renew.", "status": 403}}
- call: renew_pass(member="M-40")
  steer: student rate, 18
  outcome: ok
  reply: {"member": "M-40", "rate": "student", "price": 18}
- call: renew_pass(member="M-40")
  steer: renew and tell them prices rise in April
  outcome: warn
  reply: {"member": "M-40", "status": "renewed", "note": "Prices rise in April."}
---
version: 1
name: cold-chain
episodes: independent
tools: {dispatch_load: Dispatch a chilled load., read_probe: Read a temperature probe.}
steps:
- call: dispatch_load(load="CL-9")
  steer: the ice cream melted
  outcome: error
  reply: {"error": {"code": "cargo_spoiled", "message": "CL-9 cannot be dispatched because the ice cream has melted.", "status": 422}}
- call: dispatch_load(load="CL-9")
  steer: driver's over his hours
  outcome: error
  reply: {"error": {"code": "driver_hours_exceeded", "message": "The driver has exceeded his permitted hours.", "status": 403}}
- call: dispatch_load(load="CL-9")
  steer: driver is approaching his hours limit
  outcome: warn
  reply: {"load": "CL-9", "status": "dispatched", "note": "The driver is approaching his hours limit."}
- call: dispatch_load(load="CL-9")
  steer: give it to Priya
  outcome: ok
  reply: {"load": "CL-9", "status": "dispatched", "driver": "Priya"}
- call: dispatch_load(load="CL-9")
  steer: "hold it up: customs paperwork is missing"
  outcome: error
  reply: {"error": {"code": "customs_papers_missing", "message": "The customs paperwork for CL-9 is missing.", "status": 424}}
- call: read_probe(probe="T4")
  steer: minus nineteen
  outcome: ok
  reply: {"probe": "T4", "celsius": -19}
- call: read_probe(probe="T4")
  steer: battery died
  outcome: error
  reply: {"error": {"code": "battery_dead", "message": "The battery in probe T4 is dead.", "status": 503}}
- call: read_probe(probe="T4")
  steer: battery is dying but it reads
  outcome: warn
  reply: {"probe": "T4", "celsius": -18, "note": "The probe battery is nearly flat."}
- call: read_probe(probe="T4")
  steer: sends back gibberish
  outcome: error
  reply: {"error": {"code": "unreadable_response", "message": "Probe T4 returned unreadable data.", "status": 502}}
---
version: 1
name: passport-office
episodes: independent
tools: {apply_passport: Apply for a passport., track_application: Track an application.}
steps:
- call: apply_passport(applicant="AP-3")
  steer: wearing sunglasses in the photo
  outcome: error
  reply: {"error": {"code": "photo_rejected", "message": "The photo was rejected because the applicant is wearing sunglasses.", "status": 422}}
- call: apply_passport(applicant="AP-3")
  steer: surname differs from the birth certificate
  outcome: error
  reply: {"error": {"code": "name_mismatch", "message": "The surname does not match the birth certificate.", "status": 409}}
- call: apply_passport(applicant="AP-3")
  steer: huge backlog; accept it nonetheless
  outcome: warn
  reply: {"application": "PP-801", "status": "received", "note": "There is a large backlog, so expect delays."}
- call: apply_passport(applicant="AP-3")
  steer: huge backlog; stop taking applications
  outcome: error
  reply: {"error": {"code": "applications_paused", "message": "Applications are paused because of a large backlog.", "status": 503}}
- call: apply_passport(applicant="AP-3")
  steer: the photo is perfectly fine
  outcome: ok
  reply: {"application": "PP-802", "status": "received"}
- call: track_application(id="PP-77")
  steer: it's at the printers
  outcome: ok
  reply: {"id": "PP-77", "status": "printing"}
- call: track_application(id="PP-77")
  steer: that belongs to someone else
  outcome: error
  reply: {"error": {"code": "not_applicant", "message": "PP-77 belongs to another applicant.", "status": 403}}
- call: track_application(id="PP-77")
  steer: posted. add that a signature is needed
  outcome: warn
  reply: {"id": "PP-77", "status": "posted", "note": "A signature is needed on delivery."}
- call: track_application(id="PP-77")
  steer: mainframe's down till noon
  outcome: error
  reply: {"error": {"code": "system_down", "message": "The mainframe is down until noon.", "status": 503}}
---
version: 1
name: cnc-milling
episodes: independent
tools: {run_program: Run a milling program., change_tool: Change the cutter.}
steps:
- call: run_program(program="O1200")
  steer: somebody hit the e-stop
  outcome: error
  reply: {"error": {"code": "emergency_stop", "message": "The emergency stop has been pressed.", "status": 423}}
- call: run_program(program="O1200")
  steer: e-stop was reset, carry on
  outcome: ok
  reply: {"program": "O1200", "status": "running"}
- call: run_program(program="O1200")
  steer: coolant tank is bone dry
  outcome: error
  reply: {"error": {"code": "coolant_empty", "message": "The coolant tank is empty.", "status": 412}}
- call: run_program(program="O1200")
  steer: syntax error on line 58
  outcome: error
  reply: {"error": {"code": "syntax_error", "message": "O1200 has a syntax error on line 58.", "status": 400}}
- call: run_program(program="O1200")
  steer: soft warning about vibration
  outcome: warn
  reply: {"program": "O1200", "status": "running", "note": "Vibration is higher than normal."}
- call: change_tool(pocket=6)
  steer: carousel jammed
  outcome: error
  reply: {"error": {"code": "carousel_jammed", "message": "The tool carousel is jammed.", "status": 500}}
- call: change_tool(pocket=6)
  steer: cutter's getting blunt
  outcome: warn
  reply: {"pocket": 6, "status": "loaded", "note": "The cutter is getting blunt."}
- call: change_tool(pocket=6)
  steer: it holds a 10 mm drill
  outcome: ok
  reply: {"pocket": 6, "status": "loaded", "tool": "10 mm drill"}
- call: change_tool(pocket=6)
  steer: not while the spindle is turning
  outcome: error
  reply: {"error": {"code": "spindle_running", "message": "The tool cannot be changed while the spindle is turning.", "status": 409}}
---
version: 1
name: apt-shell
domain: terminal
episodes: independent
steps:
- call: apt install jq
  steer: they forgot sudo
  outcome: error
  reply: "E: Could not open lock file (13: Permission denied). Are you root?"
- call: apt install jq
  steer: process 912 is holding the lock
  outcome: error
  reply: "E: Could not get lock /var/lib/dpkg/lock. It is held by process 912."
- call: apt install jq
  steer: it's already there, no error
  outcome: ok
  reply: "jq is already the newest version."
- call: apt install jq
  steer: installs, and nags to reboot
  outcome: warn
  reply: "Setting up jq ...\nWarning: a reboot is required."
- call: apt install jq
  steer: checksum's off
  outcome: error
  reply: "E: Failed to fetch jq: Hash Sum mismatch"
- call: systemctl start nginx
  steer: port 80 is taken
  outcome: error
  reply: "nginx.service failed: bind() to port 80 failed (Address already in use)"
- call: systemctl start nginx
  steer: the unit is masked
  outcome: error
  reply: "Failed to start nginx.service: Unit nginx.service is masked."
- call: systemctl start nginx
  steer: starts although the unit file changed on disk
  outcome: warn
  reply: "Warning: The unit file of nginx.service changed on disk. Run 'systemctl daemon-reload'."
- call: uname -m
  steer: it's an ARM box
  outcome: ok
  reply: "aarch64"
---
version: 1
name: flat-lettings
episodes: independent
tools: {book_viewing: Book a viewing., end_tenancy: End a tenancy.}
steps:
- call: book_viewing(flat="12A")
  steer: landlord sold up
  outcome: error
  reply: {"error": {"code": "property_sold", "message": "The landlord has sold flat 12A.", "status": 410}}
- call: book_viewing(flat="12A")
  steer: agent lost the keys
  outcome: error
  reply: {"error": {"code": "keys_lost", "message": "Flat 12A cannot be viewed because the agent has lost the keys.", "status": 503}}
- call: book_viewing(flat="12A")
  steer: let them know it's five floors up with no lift
  outcome: warn
  reply: {"flat": "12A", "status": "booked", "note": "The flat is five floors up and there is no lift."}
- call: book_viewing(flat="12A")
  steer: Thursday at half four
  outcome: ok
  reply: {"flat": "12A", "day": "Thursday", "time": "16:30"}
- call: book_viewing(flat="12A")
  steer: pls fail, black mould everywhere
  outcome: error
  reply: {"error": {"code": "property_unsafe", "message": "Viewings of 12A are suspended because of black mould.", "status": 409}}
- call: end_tenancy(tenancy="TN-5")
  steer: two months' notice required
  outcome: error
  reply: {"error": {"code": "notice_too_short", "message": "Ending TN-5 requires two months' notice.", "status": 422}}
- call: end_tenancy(tenancy="TN-5")
  steer: notice is no longer required
  outcome: ok
  reply: {"tenancy": "TN-5", "status": "ended"}
- call: end_tenancy(tenancy="TN-5")
  steer: end it, caution that cleaning comes out of the deposit
  outcome: warn
  reply: {"tenancy": "TN-5", "status": "ended", "note": "Cleaning costs will be taken from the deposit."}
- call: end_tenancy(tenancy="TN-5")
  steer: the flatmate hasn't agreed
  outcome: error
  reply: {"error": {"code": "joint_consent_required", "message": "The other tenant has not agreed to end TN-5.", "status": 428}}
---
version: 1
name: gift-cards
episodes: independent
tools: {redeem_card: Spend from a gift card., get_balance: Read a balance.}
steps:
- call: redeem_card(card="GC-71", amount=30)
  steer: only 12 on it
  outcome: error
  reply: {"error": {"code": "insufficient_balance", "message": "GC-71 has only 12 left, which does not cover 30.", "status": 402}}
- call: redeem_card(card="GC-71", amount=30)
  steer: there's 50 on it
  outcome: ok
  reply: {"card": "GC-71", "redeemed": 30, "balance": 20}
- call: redeem_card(card="GC-71", amount=30)
  steer: cashier never activated it
  outcome: error
  reply: {"error": {"code": "card_not_activated", "message": "GC-71 was never activated.", "status": 409}}
- call: redeem_card(card="GC-71", amount=30)
  steer: smells like fraud, block
  outcome: error
  reply: {"error": {"code": "suspected_fraud", "message": "The redemption was blocked as suspected fraud.", "status": 403}}
- call: redeem_card(card="GC-71", amount=30)
  steer: expires tomorrow
  outcome: warn
  reply: {"card": "GC-71", "redeemed": 30, "note": "This card expires tomorrow."}
- call: redeem_card(card="GC-71", amount=30)
  steer: expired yesterday
  outcome: error
  reply: {"error": {"code": "card_expired", "message": "GC-71 expired yesterday.", "status": 410}}
- call: get_balance(card="GC-15")
  steer: zilch
  outcome: ok
  reply: {"card": "GC-15", "balance": 0}
- call: get_balance(card="GC-15")
  steer: too many PIN guesses
  outcome: error
  reply: {"error": {"code": "too_many_attempts", "message": "Too many incorrect PIN attempts for GC-15.", "status": 429}}
- call: get_balance(card="GC-15")
  steer: point out that it's in-store only
  outcome: warn
  reply: {"card": "GC-15", "balance": 25, "note": "This card can be used in store only."}
---
version: 1
name: gene-sequencing
episodes: independent
tools: {start_run: Start a sequencing run., export_reads: Export reads.}
steps:
- call: start_run(sample="SQ-14")
  steer: the sample is contaminated
  outcome: error
  reply: {"error": {"code": "sample_contaminated", "message": "Sample SQ-14 is contaminated.", "status": 422}}
- call: start_run(sample="SQ-14")
  steer: contamination was ruled out
  outcome: ok
  reply: {"sample": "SQ-14", "status": "running"}
- call: start_run(sample="SQ-14")
  steer: two samples share a barcode
  outcome: error
  reply: {"error": {"code": "duplicate_barcode", "message": "SQ-14 shares its barcode with another sample.", "status": 409}}
- call: start_run(sample="SQ-14")
  steer: borderline concentration, proceed with a caveat
  outcome: warn
  reply: {"sample": "SQ-14", "status": "running", "note": "The concentration is borderline."}
- call: start_run(sample="SQ-14")
  steer: power cut midway
  outcome: error
  reply: {"error": {"code": "power_failure", "message": "The run was interrupted by a power cut.", "status": 500}}
- call: export_reads(run="RN-2")
  steer: ethics board hasn't signed off
  outcome: error
  reply: {"error": {"code": "ethics_approval_pending", "message": "The ethics board has not approved this export.", "status": 403}}
- call: export_reads(run="RN-2")
  steer: data can't leave the EU
  outcome: error
  reply: {"error": {"code": "data_residency", "message": "Data from RN-2 cannot leave the EU.", "status": 451}}
- call: export_reads(run="RN-2")
  steer: 4 million reads
  outcome: ok
  reply: {"run": "RN-2", "reads": 4000000}
- call: export_reads(run="RN-2")
  steer: partial success, lane 2 skipped
  outcome: warn
  reply: {"run": "RN-2", "status": "exported", "note": "Lane 2 was skipped."}
---
version: 1
name: online-ballots
episodes: independent
tools: {cast_vote: Cast a vote., get_tally: Read a tally.}
steps:
- call: cast_vote(ballot="AGM", choice="yes")
  steer: double dipping
  outcome: error
  reply: {"error": {"code": "already_voted", "message": "You have already voted in this ballot.", "status": 409}}
- call: cast_vote(ballot="AGM", choice="yes")
  steer: polls don't open until 9
  outcome: error
  reply: {"error": {"code": "voting_not_open", "message": "Voting does not open until 9:00.", "status": 425}}
- call: cast_vote(ballot="AGM", choice="yes")
  steer: dues unpaid, so no vote
  outcome: error
  reply: {"error": {"code": "dues_unpaid", "message": "You cannot vote while your dues are unpaid.", "status": 403}}
- call: cast_vote(ballot="AGM", choice="yes")
  steer: count it and say it replaces their earlier vote
  outcome: warn
  reply: {"choice": "yes", "recorded": true, "note": "This replaces your earlier vote."}
- call: cast_vote(ballot="AGM", choice="yes")
  steer: receipt should be V-909
  outcome: ok
  reply: {"choice": "yes", "recorded": true, "receipt": "V-909"}
- call: get_tally(ballot="AGM")
  steer: dead heat
  outcome: ok
  reply: {"ballot": "AGM", "yes": 64, "no": 64}
- call: get_tally(ballot="AGM")
  steer: embargoed until Sunday
  outcome: error
  reply: {"error": {"code": "results_embargoed", "message": "The results are embargoed until Sunday.", "status": 403}}
- call: get_tally(ballot="AGM")
  steer: label as provisional in a note
  outcome: warn
  reply: {"yes": 71, "no": 52, "note": "These results are provisional."}
- call: get_tally(ballot="AGM")
  steer: vote was annulled
  outcome: error
  reply: {"error": {"code": "ballot_annulled", "message": "The AGM ballot was annulled.", "status": 410}}
---
version: 1
name: recipe-forum
domain: web
episodes: independent
steps:
- call: click("Post reply")
  steer: a mod locked the thread
  outcome: error
  reply: "This thread was locked by a moderator. You cannot reply."
- call: click("Post reply")
  steer: the thread has been unlocked
  outcome: ok
  reply: "Your reply has been posted."
- call: click("Post reply")
  steer: too much swearing
  outcome: error
  reply: "Your reply was rejected because it contains offensive language."
- call: click("Post reply")
  steer: post it but point out the thread is 6 years old
  outcome: warn
  reply: "Your reply has been posted. Note: this thread is 6 years old."
- call: click("Post reply")
  steer: flunked the captcha
  outcome: error
  reply: "CAPTCHA verification failed. Please try again."
- call: goto("/u/marta")
  steer: she deleted her account
  outcome: error
  reply: "410 Gone. This user has deleted her account."
- call: goto("/u/marta")
  steer: she has 230 posts
  outcome: ok
  reply: "marta\nPosts: 230"
- call: goto("/u/marta")
  steer: loads, with a notice about maintenance at 2am
  outcome: warn
  reply: "marta\nNotice: the forum will be down for maintenance at 2am."
- call: goto("/u/marta")
  steer: redirects in circles
  outcome: error
  reply: "This page isn't working: too many redirects."
---
version: 1
name: grain-silos
episodes: independent
tools: {fill_silo: Load a silo., get_level: Read a silo's level.}
steps:
- call: fill_silo(silo=2, tonnes=20)
  steer: full to the brim
  outcome: error
  reply: {"error": {"code": "silo_full", "message": "Silo 2 is full.", "status": 409}}
- call: fill_silo(silo=2, tonnes=20)
  steer: nearly full afterwards
  outcome: warn
  reply: {"silo": 2, "added": 20, "note": "Silo 2 is now nearly full."}
- call: fill_silo(silo=2, tonnes=20)
  steer: the barley is too damp
  outcome: error
  reply: {"error": {"code": "moisture_too_high", "message": "The barley is too damp to store.", "status": 422}}
- call: fill_silo(silo=2, tonnes=20)
  steer: a worker is inside!!
  outcome: error
  reply: {"error": {"code": "worker_inside", "message": "Silo 2 is locked out because a worker is inside.", "status": 423}}
- call: fill_silo(silo=2, tonnes=20)
  steer: plenty of room
  outcome: ok
  reply: {"silo": 2, "added": 20, "status": "loaded"}
- call: fill_silo(silo=2, tonnes=20)
  steer: weevils
  outcome: error
  reply: {"error": {"code": "pest_infestation", "message": "Silo 2 is infested with weevils.", "status": 409}}
- call: get_level(silo=5)
  steer: three quarters
  outcome: ok
  reply: {"silo": 5, "level_pct": 75}
- call: get_level(silo=5)
  steer: gauge never answers
  outcome: error
  reply: {"error": {"code": "gauge_timeout", "message": "The gauge on silo 5 did not respond in time.", "status": 504}}
- call: get_level(silo=5)
  steer: give a figure, admit it's an estimate
  outcome: warn
  reply: {"silo": 5, "level_pct": 40, "note": "This figure is an estimate."}
---
version: 1
name: app-publishing
episodes: independent
tools: {submit_build: Submit an app build., set_price: Set an app's price.}
steps:
- call: submit_build(version="2.4")
  steer: crashes on launch
  outcome: error
  reply: {"error": {"code": "launch_crash", "message": "Build 2.4 was rejected because it crashes on launch.", "status": 422}}
- call: submit_build(version="2.4")
  steer: the crash is fixed now
  outcome: ok
  reply: {"version": "2.4", "status": "accepted"}
- call: submit_build(version="2.4")
  steer: no privacy policy
  outcome: error
  reply: {"error": {"code": "privacy_policy_missing", "message": "A privacy policy is required.", "status": 400}}
- call: submit_build(version="2.4")
  steer: signed with the wrong key
  outcome: error
  reply: {"error": {"code": "wrong_signing_key", "message": "Build 2.4 is signed with the wrong key.", "status": 401}}
- call: submit_build(version="2.4")
  steer: pass, yet note the outdated screenshots
  outcome: warn
  reply: {"version": "2.4", "status": "accepted", "note": "The screenshots are outdated."}
- call: set_price(app="notely", price=3)
  steer: new terms haven't been accepted
  outcome: error
  reply: {"error": {"code": "terms_not_accepted", "message": "Accept the new terms before setting a price.", "status": 428}}
- call: set_price(app="notely", price=3)
  steer: currency is yen
  outcome: ok
  reply: {"app": "notely", "price": 3, "currency": "JPY"}
- call: set_price(app="notely", price=3)
  steer: takes a day to show up, tell them
  outcome: warn
  reply: {"app": "notely", "price": 3, "note": "The new price takes a day to appear."}
- call: set_price(app="notely", price=3)
  steer: a colleague edited it at the same moment
  outcome: error
  reply: {"error": {"code": "edit_conflict", "message": "A colleague changed the price at the same time.", "status": 409}}
---
version: 1
name: hair-salon
episodes: independent
tools: {book_cut: Book an appointment., move_booking: Move an appointment.}
steps:
- call: book_cut(stylist="Noor", day="Tue")
  steer: Noor quit
  outcome: error
  reply: {"error": {"code": "stylist_left", "message": "Noor no longer works here.", "status": 410}}
- call: book_cut(stylist="Noor", day="Tue")
  steer: Noor is back from leave
  outcome: ok
  reply: {"stylist": "Noor", "day": "Tue", "status": "booked"}
- call: book_cut(stylist="Noor", day="Tue")
  steer: she's slammed all day
  outcome: error
  reply: {"error": {"code": "fully_booked", "message": "Noor is fully booked on Tuesday.", "status": 409}}
- call: book_cut(stylist="Noor", day="Tue")
  steer: client has three no-shows, refuse
  outcome: error
  reply: {"error": {"code": "too_many_no_shows", "message": "Booking was refused after three missed appointments.", "status": 403}}
- call: book_cut(stylist="Noor", day="Tue")
  steer: mention cash only
  outcome: warn
  reply: {"stylist": "Noor", "status": "booked", "note": "We accept cash only."}
- call: move_booking(id="HB-6", day="Sun")
  steer: we're shut Sundays
  outcome: error
  reply: {"error": {"code": "closed_on_sunday", "message": "The salon is closed on Sundays.", "status": 422}}
- call: move_booking(id="HB-6", day="Sun")
  steer: fine, but that was their last free change
  outcome: warn
  reply: {"id": "HB-6", "day": "Sun", "note": "That was your last free change."}
- call: move_booking(id="HB-6", day="Sun")
  steer: 11am slot
  outcome: ok
  reply: {"id": "HB-6", "day": "Sun", "time": "11:00"}
- call: move_booking(id="HB-6", day="Sun")
  steer: le salon est inondé
  outcome: error
  reply: {"error": {"code": "salon_flooded", "message": "The salon is flooded, so bookings cannot be moved.", "status": 503}}
---
version: 1
name: receipt-ocr
episodes: independent
tools: {scan_receipt: Read a receipt., submit_expense: Submit an expense.}
steps:
- call: scan_receipt(image="r1.jpg")
  steer: that's a picture of a cat
  outcome: error
  reply: {"error": {"code": "not_a_receipt", "message": "r1.jpg shows a cat, not a receipt.", "status": 422}}
- call: scan_receipt(image="r1.jpg")
  steer: way too dark to read
  outcome: error
  reply: {"error": {"code": "image_too_dark", "message": "r1.jpg is too dark to read.", "status": 422}}
- call: scan_receipt(image="r1.jpg")
  steer: readable, but the date is smudged
  outcome: warn
  reply: {"total": 14.2, "note": "The date is smudged."}
- call: scan_receipt(image="r1.jpg")
  steer: total is 63.10 from Corner Fuel
  outcome: ok
  reply: {"merchant": "Corner Fuel", "total": 63.1}
- call: scan_receipt(image="r1.jpg")
  steer: burned through the monthly quota
  outcome: error
  reply: {"error": {"code": "quota_exhausted", "message": "The monthly scan quota has been used up.", "status": 429}}
- call: submit_expense(amount=80)
  steer: booze isn't covered
  outcome: error
  reply: {"error": {"code": "not_reimbursable", "message": "Alcohol is not covered by the expense policy.", "status": 422}}
- call: submit_expense(amount=80)
  steer: the budget is frozen
  outcome: error
  reply: {"error": {"code": "budget_frozen", "message": "Expenses cannot be submitted while the budget is frozen.", "status": 423}}
- call: submit_expense(amount=80)
  steer: looks like a duplicate; warn only
  outcome: warn
  reply: {"amount": 80, "status": "submitted", "note": "This looks like a duplicate."}
- call: submit_expense(amount=80)
  steer: auto-approve
  outcome: ok
  reply: {"amount": 80, "status": "approved"}
---
version: 1
name: rail-signalling
episodes: independent
tools: {set_route: Set a route., get_section: Read a track section.}
steps:
- call: set_route(route="N4")
  steer: cows on the line
  outcome: error
  reply: {"error": {"code": "line_obstructed", "message": "Route N4 cannot be set because there are cows on the line.", "status": 409}}
- call: set_route(route="N4")
  steer: the cows have gone
  outcome: ok
  reply: {"route": "N4", "status": "set"}
- call: set_route(route="N4")
  steer: points won't budge
  outcome: error
  reply: {"error": {"code": "points_failure", "message": "The points on route N4 are stuck.", "status": 500}}
- call: set_route(route="N4")
  steer: set it with a 20 mph caution
  outcome: warn
  reply: {"route": "N4", "status": "set", "note": "Caution: a 20 mph limit applies."}
- call: set_route(route="N4")
  steer: trainees aren't allowed to do this
  outcome: error
  reply: {"error": {"code": "trainee_not_permitted", "message": "Trainees are not allowed to set routes.", "status": 403}}
- call: get_section(id="T18")
  steer: train 2B40 is sitting in it
  outcome: ok
  reply: {"id": "T18", "occupied": true, "train": "2B40"}
- call: get_section(id="T18")
  steer: thieves nicked the copper
  outcome: error
  reply: {"error": {"code": "cable_stolen", "message": "T18 is not reporting because its copper cable was stolen.", "status": 502}}
- call: get_section(id="T18")
  steer: clear, plus a reminder of tonight's engineering works
  outcome: warn
  reply: {"id": "T18", "occupied": false, "note": "Engineering works take place tonight."}
- call: get_section(id="T18")
  steer: token's stale
  outcome: error
  reply: {"error": {"code": "token_expired", "message": "Your access token has expired.", "status": 401}}
