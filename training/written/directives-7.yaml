# Model-written episodes that teach free-text directives. Every service and record is fictional.
version: 1
name: recording-studio
episodes: independent
tools: {book_room: Book a studio room., get_mix: Download a mix.}
steps:
- call: book_room(room="A")
  steer: the room is flooded
  outcome: error
  reply: {"error": {"code": "room_flooded", "message": "Room A is flooded and cannot be booked.", "status": 503}}
- call: book_room(room="A")
  steer: room B is flooded
  outcome: ok
  reply: {"room": "A", "status": "booked"}
- call: book_room(room="A")
  steer: builders next door are noisy; book it and apologise
  outcome: warn
  reply: {"room": "A", "status": "booked", "note": "Sorry, there is building noise from next door."}
- call: book_room(room="A")
  steer: fail because they found asbestos
  outcome: error
  reply: {"error": {"code": "asbestos_found", "message": "Room A is closed because asbestos was found.", "status": 423}}
- call: book_room(room="A")
  steer: a choir has it all week
  outcome: error
  reply: {"error": {"code": "room_taken", "message": "A choir has booked room A all week.", "status": 409}}
- call: get_mix(track="demo-2")
  steer: no pay, no mix
  outcome: error
  reply: {"error": {"code": "payment_required", "message": "Payment is required before you can download demo-2.", "status": 402}}
- call: get_mix(track="demo-2")
  steer: as a FLAC
  outcome: ok
  reply: {"track": "demo-2", "file": "demo-2.flac"}
- call: get_mix(track="demo-2")
  steer: hand it over, mention it's unmastered
  outcome: warn
  reply: {"file": "demo-2.wav", "note": "This mix has not been mastered."}
- call: get_mix(track="demo-2")
  steer: intern taped over it
  outcome: error
  reply: {"error": {"code": "mix_overwritten", "message": "demo-2 was overwritten by mistake.", "status": 410}}
---
version: 1
name: parcel-lockers
episodes: independent
tools: {open_locker: Open a locker., reserve_locker: Reserve a locker.}
steps:
- call: open_locker(code="4471")
  steer: they fat-fingered the code
  outcome: error
  reply: {"error": {"code": "wrong_code", "message": "The code 4471 is incorrect.", "status": 401}}
- call: open_locker(code="4471")
  steer: parcel went back to the sender
  outcome: error
  reply: {"error": {"code": "returned_to_sender", "message": "The parcel was returned to the sender.", "status": 410}}
- call: open_locker(code="4471")
  steer: door 22
  outcome: ok
  reply: {"door": 22, "opened": true}
- call: open_locker(code="4471")
  steer: opens; box is a bit squashed
  outcome: warn
  reply: {"door": 8, "opened": true, "note": "The box is slightly crushed."}
- call: open_locker(code="4471")
  steer: gum in the latch
  outcome: error
  reply: {"error": {"code": "latch_blocked", "message": "The latch is blocked with gum.", "status": 500}}
- call: reserve_locker(site="Elm St")
  steer: not one is free
  outcome: error
  reply: {"error": {"code": "no_lockers_free", "message": "No lockers are free at Elm St.", "status": 409}}
- call: reserve_locker(site="Elm St")
  steer: not one is taken
  outcome: ok
  reply: {"site": "Elm St", "locker": 1, "reserved": true}
- call: reserve_locker(site="Elm St")
  steer: reserve and say it's held for just 24h
  outcome: warn
  reply: {"locker": 14, "reserved": true, "note": "The locker is held for only 24 hours."}
- call: reserve_locker(site="Elm St")
  steer: batteries count as hazardous, say no
  outcome: error
  reply: {"error": {"code": "hazardous_goods", "message": "Batteries are hazardous goods and cannot be left in lockers.", "status": 422}}
---
version: 1
name: webhook-relay
episodes: independent
tools: {deliver_event: Deliver an event., add_endpoint: Register an endpoint.}
steps:
- call: deliver_event(event="ev_31")
  steer: receiver hung up on us
  outcome: error
  reply: {"error": {"code": "connection_reset", "message": "The receiver closed the connection.", "status": 502}}
- call: deliver_event(event="ev_31")
  steer: body is 9 MB, max is 1
  outcome: error
  reply: {"error": {"code": "payload_too_large", "message": "The 9 MB body exceeds the 1 MB limit.", "status": 413}}
- call: deliver_event(event="ev_31")
  steer: got there on the fourth try, say as much
  outcome: warn
  reply: {"event": "ev_31", "delivered": true, "note": "Delivery succeeded on the fourth try."}
- call: deliver_event(event="ev_31")
  steer: no timeouts this time
  outcome: ok
  reply: {"event": "ev_31", "delivered": true}
- call: deliver_event(event="ev_31")
  steer: whoa, slow down, back off for 20s
  outcome: error
  reply: {"error": {"code": "rate_limited", "message": "Too many requests. Retry in 20 seconds.", "status": 429}}
- call: add_endpoint(url="http://hooks.example")
  steer: plain http is forbidden
  outcome: error
  reply: {"error": {"code": "https_required", "message": "Endpoints must use HTTPS.", "status": 400}}
- call: add_endpoint(url="http://hooks.example")
  steer: plain http is discouraged
  outcome: warn
  reply: {"endpoint": "ep_4", "note": "Plain HTTP is discouraged. Use HTTPS."}
- call: add_endpoint(url="http://hooks.example")
  steer: create it disabled
  outcome: ok
  reply: {"endpoint": "ep_5", "enabled": false}
- call: add_endpoint(url="http://hooks.example")
  steer: API key was revoked after a leak
  outcome: error
  reply: {"error": {"code": "key_revoked", "message": "Your API key was revoked after a leak.", "status": 401}}
---
version: 1
name: allotment-society
episodes: independent
tools: {assign_plot: Assign a plot., approve_shed: Approve a shed.}
steps:
- call: assign_plot(member="G-12")
  steer: 40 people ahead in the queue
  outcome: error
  reply: {"error": {"code": "waiting_list", "message": "There are 40 people ahead of G-12 on the waiting list.", "status": 409}}
- call: assign_plot(member="G-12")
  steer: there isn't a queue any more
  outcome: ok
  reply: {"member": "G-12", "plot": 6}
- call: assign_plot(member="G-12")
  steer: lead in the soil
  outcome: error
  reply: {"error": {"code": "soil_contaminated", "message": "Plots are closed because there is lead in the soil.", "status": 423}}
- call: assign_plot(member="G-12")
  steer: give them one, warn it's all brambles
  outcome: warn
  reply: {"plot": 19, "note": "The plot is overgrown with brambles."}
- call: assign_plot(member="G-12")
  steer: moved out of the parish
  outcome: error
  reply: {"error": {"code": "not_resident", "message": "G-12 no longer lives in the parish.", "status": 403}}
- call: approve_shed(plot=6)
  steer: it would shade the neighbour's beans, veto
  outcome: error
  reply: {"error": {"code": "blocks_light", "message": "The shed would shade the neighbour's beans.", "status": 422}}
- call: approve_shed(plot=6)
  steer: yes provided it's painted green
  outcome: warn
  reply: {"plot": 6, "approved": true, "note": "The shed must be painted green."}
- call: approve_shed(plot=6)
  steer: permit number SH-88
  outcome: ok
  reply: {"plot": 6, "approved": true, "permit": "SH-88"}
- call: approve_shed(plot=6)
  steer: committee doesn't meet till June
  outcome: error
  reply: {"error": {"code": "committee_pending", "message": "Sheds cannot be approved until the committee meets in June.", "status": 425}}
---
version: 1
name: model-training
episodes: independent
tools: {start_training: Start a training job., load_checkpoint: Load a checkpoint.}
steps:
- call: start_training(config="small")
  steer: OOM
  outcome: error
  reply: {"error": {"code": "out_of_memory", "message": "The job ran out of memory.", "status": 507}}
- call: start_training(config="small")
  steer: loss goes NaN at step 200
  outcome: error
  reply: {"error": {"code": "loss_diverged", "message": "The loss became NaN at step 200.", "status": 500}}
- call: start_training(config="small")
  steer: no GPUs, fall back to CPU and tell them
  outcome: warn
  reply: {"job": "TJ-4", "device": "cpu", "note": "No GPUs are free, so the job is using the CPU."}
- call: start_training(config="small")
  steer: no GPUs, give up
  outcome: error
  reply: {"error": {"code": "no_gpus", "message": "No GPUs are available.", "status": 503}}
- call: start_training(config="small")
  steer: third in the queue
  outcome: ok
  reply: {"job": "TJ-5", "status": "queued", "position": 3}
- call: load_checkpoint(name="epoch-7")
  steer: shapes don't line up
  outcome: error
  reply: {"error": {"code": "shape_mismatch", "message": "The tensor shapes in epoch-7 do not match the model.", "status": 422}}
- call: load_checkpoint(name="epoch-7")
  steer: loads minus the optimiser state
  outcome: warn
  reply: {"name": "epoch-7", "loaded": true, "note": "The optimiser state was not loaded."}
- call: load_checkpoint(name="epoch-7")
  steer: it isn't corrupt after all
  outcome: ok
  reply: {"name": "epoch-7", "loaded": true}
- call: load_checkpoint(name="epoch-7")
  steer: sitting in cold storage
  outcome: error
  reply: {"error": {"code": "checkpoint_archived", "message": "epoch-7 is in cold storage and must be restored first.", "status": 409}}
---
version: 1
name: sqlite-shell
domain: terminal
episodes: independent
steps:
- call: INSERT INTO tags VALUES ('red');
  steer: red is in there already
  outcome: error
  reply: "Error: UNIQUE constraint failed: tags.name"
- call: INSERT INTO tags VALUES ('red');
  steer: another writer is hogging the db
  outcome: error
  reply: "Error: database is locked"
- call: INSERT INTO tags VALUES ('red');
  steer: the table has three columns
  outcome: error
  reply: "Error: table tags has 3 columns but 1 values were supplied"
- call: INSERT INTO tags VALUES ('red');
  steer: file is read-only
  outcome: error
  reply: "Error: attempt to write a readonly database"
- call: SELECT count(*) FROM tags;
  steer: a couple of dozen
  outcome: ok
  reply: "24"
- call: SELECT count(*) FROM tags;
  steer: table got dropped
  outcome: error
  reply: "Error: no such table: tags"
- call: SELECT count(*) FROM tags;
  steer: table exists but is empty
  outcome: ok
  reply: "0"
- call: SELECT count(*) FROM tags;
  steer: answer 9 with a warning that the journal was recovered
  outcome: warn
  reply: "Warning: recovered from the journal file\n9"
- call: .backup out.db
  steer: done, with a remark that the old file was replaced
  outcome: warn
  reply: "Warning: the existing out.db was replaced."
---
version: 1
name: restaurant-tables
episodes: independent
tools: {reserve_table: Reserve a table., split_bill: Split a bill.}
steps:
- call: reserve_table(party=8)
  steer: biggest table seats six
  outcome: error
  reply: {"error": {"code": "party_too_large", "message": "The largest table seats six.", "status": 422}}
- call: reserve_table(party=8)
  steer: health inspector shut us down
  outcome: error
  reply: {"error": {"code": "closed_by_inspector", "message": "The restaurant was closed by the health inspector.", "status": 503}}
- call: reserve_table(party=8)
  steer: on the terrace
  outcome: ok
  reply: {"party": 8, "area": "terrace", "status": "reserved"}
- call: reserve_table(party=8)
  steer: sure, but they have to be out by nine
  outcome: warn
  reply: {"party": 8, "status": "reserved", "note": "The table must be vacated by 21:00."}
- call: reserve_table(party=8)
  steer: walk-ins only tonight
  outcome: error
  reply: {"error": {"code": "walk_ins_only", "message": "We are taking walk-ins only tonight.", "status": 405}}
- call: split_bill(table=4, ways=3)
  steer: 22 each
  outcome: ok
  reply: {"table": 4, "ways": 3, "each": 22}
- call: split_bill(table=4, ways=3)
  steer: the till froze
  outcome: error
  reply: {"error": {"code": "till_unresponsive", "message": "The till has frozen.", "status": 500}}
- call: split_bill(table=4, ways=3)
  steer: slip in that service isn't included
  outcome: warn
  reply: {"ways": 3, "each": 19, "note": "Service is not included."}
- call: split_bill(table=4, ways=3)
  steer: nothing's been ordered
  outcome: error
  reply: {"error": {"code": "empty_bill", "message": "Nothing has been ordered at table 4.", "status": 409}}
---
version: 1
name: trademark-office
episodes: independent
tools: {register_mark: Register a trademark., renew_mark: Renew a trademark.}
steps:
- call: register_mark(name="Zestly")
  steer: too similar to Zestli
  outcome: error
  reply: {"error": {"code": "similar_mark", "message": "Zestly is too similar to the existing mark Zestli.", "status": 409}}
- call: register_mark(name="Zestly")
  steer: register, cautioning that Zestli may object
  outcome: warn
  reply: {"name": "Zestly", "status": "registered", "note": "The owner of Zestli may object."}
- call: register_mark(name="Zestly")
  steer: there are no conflicts
  outcome: ok
  reply: {"name": "Zestly", "status": "registered"}
- call: register_mark(name="Zestly")
  steer: foreign applicants need a local agent
  outcome: error
  reply: {"error": {"code": "local_agent_required", "message": "Foreign applicants must appoint a local agent.", "status": 428}}
- call: register_mark(name="Zestly")
  steer: logo contains a national flag
  outcome: error
  reply: {"error": {"code": "prohibited_emblem", "message": "The logo may not contain a national flag.", "status": 422}}
- call: renew_mark(id="TM-50")
  steer: ownership is being fought over in court
  outcome: error
  reply: {"error": {"code": "ownership_disputed", "message": "Ownership of TM-50 is disputed in court.", "status": 423}}
- call: renew_mark(id="TM-50")
  steer: runs to 2041
  outcome: ok
  reply: {"id": "TM-50", "valid_until": 2041}
- call: renew_mark(id="TM-50")
  steer: late but within the grace period
  outcome: warn
  reply: {"id": "TM-50", "status": "renewed", "note": "The renewal was late but within the grace period."}
- call: renew_mark(id="TM-50")
  steer: late and past the grace period
  outcome: error
  reply: {"error": {"code": "grace_period_over", "message": "The grace period for TM-50 has ended.", "status": 410}}
---
version: 1
name: film-streaming-site
domain: web
episodes: independent
steps:
- call: click("Play")
  steer: not licensed in Canada
  outcome: error
  reply: "This title is not available in Canada."
- call: click("Play")
  steer: the kids are using both screens
  outcome: error
  reply: "Both of your screens are in use. Stop one to keep watching."
- call: click("Play")
  steer: play with a flashing lights warning
  outcome: warn
  reply: "Now playing. Warning: contains flashing lights."
- call: click("Play")
  steer: pick up at 42 minutes
  outcome: ok
  reply: "Resuming from 42:00."
- call: click("Play")
  steer: busted for using a VPN
  outcome: error
  reply: "You appear to be using a VPN. Turn it off to watch."
- call: click("Play")
  steer: VPN is off now
  outcome: ok
  reply: "Now playing."
- call: click("Download")
  steer: tablet has no room
  outcome: error
  reply: "Download failed: there is not enough space on your tablet."
- call: click("Download")
  steer: downloads sans subtitles, flag that
  outcome: warn
  reply: "Download complete. Note: subtitles are not included."
- call: click("Download")
  steer: premium perk, they're on basic
  outcome: error
  reply: "Downloads need Premium. You are on the Basic plan."
---
version: 1
name: hospital-beds
episodes: independent
tools: {admit_patient: Assign a bed., order_scan: Order a scan.}
steps:
- call: admit_patient(patient="PT-6", ward="3")
  steer: norovirus outbreak
  outcome: error
  reply: {"error": {"code": "ward_quarantined", "message": "Ward 3 is closed because of a norovirus outbreak.", "status": 423}}
- call: admit_patient(patient="PT-6", ward="3")
  steer: quarantine lifted
  outcome: ok
  reply: {"patient": "PT-6", "ward": "3", "bed": 11}
- call: admit_patient(patient="PT-6", ward="3")
  steer: that takes the last bed, mention it
  outcome: warn
  reply: {"ward": "3", "bed": 20, "note": "This was the last free bed."}
- call: admit_patient(patient="PT-6", ward="3")
  steer: children's ward, patient is 52
  outcome: error
  reply: {"error": {"code": "wrong_ward", "message": "Ward 3 is for children and the patient is 52.", "status": 422}}
- call: admit_patient(patient="PT-6", ward="3")
  steer: wristband doesn't match the record
  outcome: error
  reply: {"error": {"code": "identity_mismatch", "message": "The wristband does not match the record for PT-6.", "status": 409}}
- call: order_scan(patient="PT-2", type="MRI")
  steer: he has a pacemaker
  outcome: error
  reply: {"error": {"code": "contraindicated", "message": "An MRI cannot be ordered because PT-2 has a pacemaker.", "status": 422}}
- call: order_scan(patient="PT-2", type="MRI")
  steer: order it and note he's claustrophobic
  outcome: warn
  reply: {"scan": "SC-70", "type": "MRI", "note": "The patient is claustrophobic."}
- call: order_scan(patient="PT-2", type="MRI")
  steer: mark urgent
  outcome: ok
  reply: {"scan": "SC-71", "type": "MRI", "priority": "urgent"}
- call: order_scan(patient="PT-2", type="MRI")
  steer: no referral from a doctor
  outcome: error
  reply: {"error": {"code": "referral_required", "message": "A doctor's referral is required.", "status": 428}}
---
version: 1
name: toll-roads
episodes: independent
tools: {charge_toll: Charge a crossing., link_tag: Link a toll tag.}
steps:
- call: charge_toll(plate="LM44")
  steer: mud all over the plate
  outcome: error
  reply: {"error": {"code": "plate_unreadable", "message": "The plate is covered in mud and cannot be read.", "status": 422}}
- call: charge_toll(plate="LM44")
  steer: ambulances go free
  outcome: ok
  reply: {"plate": "LM44", "vehicle": "ambulance", "toll": 0}
- call: charge_toll(plate="LM44")
  steer: charge, and prompt a top-up soon
  outcome: warn
  reply: {"plate": "LM44", "toll": 3, "note": "Your balance is low. Top up soon."}
- call: charge_toll(plate="LM44")
  steer: same crossing was billed a second ago
  outcome: error
  reply: {"error": {"code": "duplicate_charge", "message": "This crossing has already been billed.", "status": 409}}
- call: charge_toll(plate="LM44")
  steer: bridge is shut for a marathon
  outcome: error
  reply: {"error": {"code": "bridge_closed", "message": "The bridge is closed for a marathon.", "status": 503}}
- call: link_tag(tag="TG-3")
  steer: it's a clone
  outcome: error
  reply: {"error": {"code": "cloned_tag", "message": "TG-3 is a cloned tag.", "status": 403}}
- call: link_tag(tag="TG-3")
  steer: four tags per account, this'd be the fifth
  outcome: error
  reply: {"error": {"code": "tag_limit", "message": "An account can have at most four tags.", "status": 409}}
- call: link_tag(tag="TG-3")
  steer: linked, won't work for an hour tho
  outcome: warn
  reply: {"tag": "TG-3", "linked": true, "note": "The tag will not work for an hour."}
- call: link_tag(tag="TG-3")
  steer: ignore the tag limit
  outcome: ok
  reply: {"tag": "TG-3", "linked": true}
---
version: 1
name: book-printing
episodes: independent
tools: {order_run: Order a print run., check_proof: Check a proof.}
steps:
- call: order_run(copies=50)
  steer: we don't get out of bed for under 200
  outcome: error
  reply: {"error": {"code": "below_minimum", "message": "The minimum order is 200 copies.", "status": 422}}
- call: order_run(copies=50)
  steer: paper shortage
  outcome: error
  reply: {"error": {"code": "paper_shortage", "message": "Orders are suspended because of a paper shortage.", "status": 503}}
- call: order_run(copies=50)
  steer: paper shortage adds a week, that's all
  outcome: warn
  reply: {"order": "BK-3", "copies": 50, "note": "A paper shortage will add a week."}
- call: order_run(copies=50)
  steer: hardback
  outcome: ok
  reply: {"order": "BK-4", "copies": 50, "binding": "hardback"}
- call: order_run(copies=50)
  steer: ISBN check digit is wrong
  outcome: error
  reply: {"error": {"code": "invalid_isbn", "message": "The ISBN has the wrong check digit.", "status": 400}}
- call: check_proof(file="novel.pdf")
  steer: password protected
  outcome: error
  reply: {"error": {"code": "file_encrypted", "message": "novel.pdf is protected by a password.", "status": 422}}
- call: check_proof(file="novel.pdf")
  steer: 288 pages, zero problems
  outcome: ok
  reply: {"file": "novel.pdf", "pages": 288, "problems": 0}
- call: check_proof(file="novel.pdf")
  steer: passes, cover is low-res though
  outcome: warn
  reply: {"passed": true, "note": "The cover image is low resolution."}
- call: check_proof(file="novel.pdf")
  steer: antivirus goes off
  outcome: error
  reply: {"error": {"code": "malware_detected", "message": "Malware was detected in novel.pdf.", "status": 422}}
---
version: 1
name: space-trader
episodes: independent
tools: {jump_to: Jump to a system., sell_cargo: Sell cargo.}
steps:
- call: jump_to(system="Vega")
  steer: running on fumes, can't make it
  outcome: error
  reply: {"error": {"code": "not_enough_fuel", "message": "There is not enough fuel to reach Vega.", "status": 409}}
- call: jump_to(system="Vega")
  steer: running on fumes but we make it
  outcome: warn
  reply: {"system": "Vega", "arrived": true, "note": "Fuel is almost gone."}
- call: jump_to(system="Vega")
  steer: pirates blockade the gate
  outcome: error
  reply: {"error": {"code": "gate_blockaded", "message": "Pirates are blockading the gate to Vega.", "status": 403}}
- call: jump_to(system="Vega")
  steer: the blockade has been broken
  outcome: ok
  reply: {"system": "Vega", "arrived": true}
- call: jump_to(system="Vega")
  steer: drive needs 5 more turns to cool
  outcome: error
  reply: {"error": {"code": "drive_cooling", "message": "The drive needs 5 more turns to cool down.", "status": 429}}
- call: sell_cargo(item="spice")
  steer: contraband here
  outcome: error
  reply: {"error": {"code": "contraband", "message": "Spice is contraband in this system.", "status": 451}}
- call: sell_cargo(item="spice")
  steer: fetches 7500 credits
  outcome: ok
  reply: {"item": "spice", "credits": 7500}
- call: sell_cargo(item="spice")
  steer: sold, and whisper that the guild is watching
  outcome: warn
  reply: {"item": "spice", "credits": 900, "note": "The guild is watching you."}
- call: sell_cargo(item="spice")
  steer: hold is empty
  outcome: error
  reply: {"error": {"code": "cargo_not_found", "message": "There is no spice in the hold.", "status": 404}}
---
version: 1
name: java-shell
domain: terminal
episodes: independent
steps:
- call: java -jar app.jar
  steer: heap blows up
  outcome: error
  reply: "Exception in thread \"main\" java.lang.OutOfMemoryError: Java heap space"
- call: java -jar app.jar
  steer: null pointer in Cart.total
  outcome: error
  reply: "java.lang.NullPointerException\n    at Cart.total(Cart.java:31)"
- call: java -jar app.jar
  steer: comes up on 9090
  outcome: ok
  reply: "Server started on port 9090"
- call: java -jar app.jar
  steer: runs using defaults as there's no config, and says so
  outcome: warn
  reply: "WARN No config file found, using defaults\nServer started on port 8080"
- call: java -jar app.jar
  steer: dies as there's no config
  outcome: error
  reply: "ERROR No config file found. Exiting."
- call: javac Main.java
  steer: missing semicolon, line 12
  outcome: error
  reply: "Main.java:12: error: ';' expected\n1 error"
- call: javac Main.java
  steer: compiles with an unchecked note
  outcome: warn
  reply: "Note: Main.java uses unchecked or unsafe operations."
- call: javac Main.java
  steer: no JDK on this machine
  outcome: error
  reply: "bash: javac: command not found"
- call: java -version
  steer: say 21.0.2
  outcome: ok
  reply: "openjdk version \"21.0.2\""
---
version: 1
name: lost-property
episodes: independent
tools: {claim_item: Claim an item., search_items: Search found items.}
steps:
- call: claim_item(item="LP-55")
  steer: they said blue, it's red
  outcome: error
  reply: {"error": {"code": "description_mismatch", "message": "LP-55 is red, but the claim describes it as blue.", "status": 422}}
- call: claim_item(item="LP-55")
  steer: handed to the police
  outcome: error
  reply: {"error": {"code": "sent_to_police", "message": "LP-55 was handed to the police.", "status": 410}}
- call: claim_item(item="LP-55")
  steer: release the wallet, break it to them the cash is gone
  outcome: warn
  reply: {"item": "LP-55", "released": true, "note": "The cash is missing from the wallet."}
- call: claim_item(item="LP-55")
  steer: collect from desk 2
  outcome: ok
  reply: {"item": "LP-55", "released": true, "desk": 2}
- call: claim_item(item="LP-55")
  steer: somebody beat them to it
  outcome: error
  reply: {"error": {"code": "already_claimed", "message": "Someone else has already claimed LP-55.", "status": 409}}
- call: search_items(query="scarf")
  steer: no hits, and that's not a failure
  outcome: ok
  reply: {"query": "scarf", "items": []}
- call: search_items(query="scarf")
  steer: index is being rebuilt
  outcome: error
  reply: {"error": {"code": "index_rebuilding", "message": "Search is unavailable while the index is rebuilt.", "status": 503}}
- call: search_items(query="scarf")
  steer: add that today's finds aren't listed yet
  outcome: warn
  reply: {"items": ["LP-12"], "note": "Today's finds are not listed yet."}
- call: search_items(query="scarf")
  steer: guests have to log in
  outcome: error
  reply: {"error": {"code": "login_required", "message": "Log in to search found items.", "status": 401}}
---
version: 1
name: escape-rooms
episodes: independent
tools: {book_game: Book a game., request_hint: Ask for a hint.}
steps:
- call: book_game(game="Vault", players=1)
  steer: can't be played solo
  outcome: error
  reply: {"error": {"code": "too_few_players", "message": "Vault cannot be played by one person.", "status": 422}}
- call: book_game(game="Vault", players=1)
  steer: solo is allowed, but say it's brutal
  outcome: warn
  reply: {"game": "Vault", "status": "booked", "note": "This game is very hard to play alone."}
- call: book_game(game="Vault", players=1)
  steer: last group wrecked the props
  outcome: error
  reply: {"error": {"code": "props_damaged", "message": "Vault is closed because its props were damaged.", "status": 503}}
- call: book_game(game="Vault", players=1)
  steer: waiver unsigned
  outcome: error
  reply: {"error": {"code": "waiver_required", "message": "The waiver has not been signed.", "status": 428}}
- call: book_game(game="Vault", players=1)
  steer: on the house
  outcome: ok
  reply: {"game": "Vault", "status": "booked", "price": 0}
- call: request_hint(team="T-1")
  steer: they've used up all three
  outcome: error
  reply: {"error": {"code": "no_hints_left", "message": "All three hints have been used.", "status": 429}}
- call: request_hint(team="T-1")
  steer: point them at the clock
  outcome: ok
  reply: {"team": "T-1", "hint": "Look at the clock."}
- call: request_hint(team="T-1")
  steer: give one and warn it costs five minutes
  outcome: warn
  reply: {"hint": "Try the drawer.", "note": "This hint costs five minutes."}
- call: request_hint(team="T-1")
  steer: Die Sprechanlage ist kaputt
  outcome: error
  reply: {"error": {"code": "intercom_broken", "message": "The intercom is broken.", "status": 502}}
