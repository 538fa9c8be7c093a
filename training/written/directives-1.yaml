# Model-written episodes that teach free-text directives. Every service and record is fictional.
version: 1
name: card-payments
episodes: independent
tools: {charge: Charge a customer's saved card., refund: Refund a charge.}
steps:
- call: charge(customer="cus_81Kd", amount=42.5, currency="EUR")
  steer: the card on file expired last month
  outcome: error
  reply: {"error": {"code": "card_expired", "message": "The card on file for cus_81Kd expired last month. Ask the customer for a new card.", "status": 402}}
- call: charge(customer="cus_81Kd", amount=42.5, currency="EUR")
  steer: let it go through, but say the card expires next month
  outcome: warn
  reply: {"id": "ch_3Pq72", "amount": 42.5, "status": "succeeded", "note": "The card on file expires next month."}
- call: charge(customer="cus_81Kd", amount=42.5, currency="EUR")
  steer: they've replaced the expired card, so it works now
  outcome: ok
  reply: {"id": "ch_9Lm04", "amount": 42.5, "currency": "EUR", "status": "succeeded"}
- call: refund(charge="ch_5Tt19")
  steer: 'refuse: there is an open dispute on it'
  outcome: error
  reply: {"error": {"code": "charge_disputed", "message": "Charge ch_5Tt19 has an open dispute and cannot be refunded.", "status": 409}}
- call: refund(charge="ch_2Ba60")
  steer: make it come back as pending
  outcome: ok
  reply: {"id": "re_77Hc1", "charge": "ch_2Ba60", "status": "pending"}
- call: charge(customer="cus_40Zr", amount=1900, currency="USD")
  steer: bank thinks its fraud
  outcome: error
  reply: {"error": {"code": "suspected_fraud", "message": "The issuing bank declined this charge as suspected fraud.", "status": 402}}
---
version: 1
name: ci-pipelines
episodes: independent
tools: {start_build: Start a build of a branch., get_build: Get a build's status.}
steps:
- call: start_build(project="ledger", branch="main")
  steer: succeed with a warning that build minutes are nearly exhausted
  outcome: warn
  reply: {"build": 5812, "branch": "main", "status": "queued", "note": "Your build minutes are nearly exhausted."}
- call: start_build(project="ledger", branch="main")
  steer: we're out of build minutes
  outcome: error
  reply: {"error": {"code": "build_minutes_exhausted", "message": "Project ledger is out of build minutes for this billing period.", "status": 402}}
- call: get_build(build=4410)
  steer: the lookup works and shows the build failed at the lint stage
  outcome: ok
  reply: {"build": 4410, "status": "failed", "failed_stage": "lint"}
- call: start_build(project="web", branch="fix/nav")
  steer: Pretend that somebody deleted the branch.
  outcome: error
  reply: {"error": {"code": "branch_not_found", "message": "Branch fix/nav has been deleted from web.", "status": 404}}
- call: start_build(project="api", branch="release")
  steer: all the runners are offline
  outcome: error
  reply: {"error": {"code": "no_runners_online", "message": "The build cannot start because all runners are offline.", "status": 503}}
- call: get_build(build=977)
  steer: mention that log streaming is degraded
  outcome: warn
  reply: {"build": 977, "status": "running", "note": "Log streaming is currently degraded."}
---
version: 1
name: smart-locks
episodes: independent
tools: {unlock: Unlock a door., add_code: Add a keypad code.}
steps:
- call: unlock(door="garage-side")
  steer: battery's dead
  outcome: error
  reply: {"error": {"code": "battery_dead", "message": "Lock garage-side is not responding because its battery is dead.", "status": 503}}
- call: unlock(door="garage-side")
  steer: low battery warning only
  outcome: warn
  reply: {"door": "garage-side", "state": "unlocked", "note": "The battery is low. Replace it soon."}
- call: unlock(door="front")
  steer: the back door's bolt is jammed
  outcome: ok
  reply: {"door": "front", "state": "unlocked"}
- call: unlock(door="back")
  steer: the back door's bolt is jammed
  outcome: error
  reply: {"error": {"code": "bolt_jammed", "message": "The bolt on door back is jammed and did not retract.", "status": 409}}
- call: add_code(door="front", label="cleaner", code="1234")
  steer: reject it as too easy to guess
  outcome: error
  reply: {"error": {"code": "weak_code", "message": "That keypad code is too easy to guess. Choose another.", "status": 422}}
- call: add_code(door="front", label="cleaner", code="1234")
  steer: accept it, though point out it's easy to guess
  outcome: warn
  reply: {"door": "front", "label": "cleaner", "active": true, "note": "This code is easy to guess."}
---
version: 1
name: leave-requests
episodes: independent
tools: {request_leave: Request time off., get_balance: Get an employee's leave balance.}
steps:
- call: get_balance(employee="E-2207")
  steer: only three days left
  outcome: ok
  reply: {"employee": "E-2207", "days_remaining": 3}
- call: request_leave(employee="E-2207", start="2025-08-04", days=10)
  steer: she only has three days left
  outcome: error
  reply: {"error": {"code": "insufficient_balance", "message": "E-2207 has only 3 days of leave left; 10 were requested.", "status": 422}}
- call: request_leave(employee="E-118", start="2025-12-29", days=2)
  steer: Fail because of the year-end blackout period.
  outcome: error
  reply: {"error": {"code": "blackout_period", "message": "2025-12-29 falls in the year-end blackout period, when leave cannot be taken.", "status": 409}}
- call: request_leave(employee="E-930", start="2025-05-12", days=4)
  steer: have it auto-approved
  outcome: ok
  reply: {"request": "LV-6621", "employee": "E-930", "days": 4, "status": "approved"}
- call: get_balance(employee="E-451")
  steer: remind him that unused days expire on 31 March
  outcome: warn
  reply: {"employee": "E-451", "days_remaining": 14, "note": "Unused days expire on 31 March."}
- call: get_balance(employee="E-12")
  steer: what if the caller isn't this person's manager?
  outcome: error
  reply: {"error": {"code": "not_manager", "message": "You are not the manager of E-12 and cannot view their balance.", "status": 403}}
---
version: 1
name: git-shell
domain: terminal
episodes: independent
steps:
- call: git push origin main
  steer: main is a protected branch
  outcome: error
  reply: "remote: error: main is a protected branch.\nerror: failed to push some refs to 'origin'\n[exit status 1]"
- call: git push origin assets
  steer: push goes through but it grumbles about a 62 MB file
  outcome: warn
  reply: "   3fa81c2..9be04d7  assets -> assets\nwarning: a 62 MB file is larger than the recommended maximum"
- call: git branch --show-current
  steer: we're on hotfix/login
  outcome: ok
  reply: "hotfix/login"
- call: git merge feature/tax
  steer: conflict in src/rates.py
  outcome: error
  reply: "CONFLICT (content): Merge conflict in src/rates.py\nAutomatic merge failed; fix conflicts and then commit the result.\n[exit status 1]"
- call: git pull
  steer: no errors this time, nothing new upstream
  outcome: ok
  reply: "Already up to date."
- call: git commit -m "Tidy imports"
  steer: another git process is holding index.lock
  outcome: error
  reply: "fatal: Unable to create '.git/index.lock': File exists.\nAnother git process seems to be running in this repository.\n[exit status 128]"
---
version: 1
name: game-guilds
episodes: independent
tools: {join_guild: Join a guild., craft: Craft an item.}
steps:
- call: join_guild(player="mossback", guild="Iron Herons")
  steer: guild is full
  outcome: error
  reply: {"error": {"code": "guild_full", "message": "Iron Herons is full and cannot take new members.", "status": 409}}
- call: craft(player="vex", item="frost_blade")
  steer: lucky roll, it comes out legendary
  outcome: ok
  reply: {"player": "vex", "item": "frost_blade", "rarity": "legendary"}
- call: craft(player="vex", item="frost_blade")
  steer: they try but they're missing two ice shards
  outcome: error
  reply: {"error": {"code": "missing_materials", "message": "Crafting frost_blade needs 2 more ice shards.", "status": 422}}
- call: craft(player="tully", item="oak_shield")
  steer: craft it and tell them the anvil is about to break
  outcome: warn
  reply: {"player": "tully", "item": "oak_shield", "quantity": 1, "note": "Your anvil is about to break."}
- call: join_guild(player="n0va", guild="Night Shift")
  steer: this player got banned for cheating
  outcome: error
  reply: {"error": {"code": "player_banned", "message": "Player n0va is banned for cheating and cannot join a guild.", "status": 403}}
- call: join_guild(player="pim", guild="Night Shift")
  steer: add a heads-up that the leader has been inactive for 40 days
  outcome: warn
  reply: {"player": "pim", "guild": "Night Shift", "rank": "recruit", "note": "The guild leader has been inactive for 40 days."}
---
version: 1
name: road-routing
episodes: independent
tools: {route: Find a driving route., geocode: Turn an address into coordinates.}
steps:
- call: route(origin="Graz", destination="Maribor")
  steer: give the route, and flag that live traffic is unavailable
  outcome: warn
  reply: {"distance_km": 68, "duration_min": 52, "note": "Live traffic is unavailable, so this is a typical travel time."}
- call: route(origin="Bormio", destination="Prad")
  steer: a landslide has closed the only road
  outcome: error
  reply: {"error": {"code": "no_route", "message": "No route from Bormio to Prad: the only road is closed by a landslide.", "status": 404}}
- call: route(origin="Leeds", destination="York")
  steer: awful traffic, it should take 95 minutes
  outcome: ok
  reply: {"origin": "Leeds", "destination": "York", "distance_km": 40, "duration_min": 95}
- call: geocode(address="12 Main Street")
  steer: too ambiguous, error out
  outcome: error
  reply: {"error": {"code": "ambiguous_address", "message": "\"12 Main Street\" is too ambiguous. Add a town or postcode.", "status": 422}}
- call: geocode(address="Rua Augusta 24, Lisboa")
  steer: return a 429
  outcome: error
  reply: {"error": {"code": "rate_limited", "message": "Too many geocoding requests. Try again in 30 seconds.", "status": 429}}
- call: geocode(address="Rua Augusta 24, Lisboa")
  steer: the rate limit has reset
  outcome: ok
  reply: {"address": "Rua Augusta 24, Lisboa", "lat": 38.7089, "lon": -9.1371}
---
version: 1
name: object-storage
episodes: independent
tools: {put_object: Upload an object., delete_object: Delete an object.}
steps:
- call: put_object(bucket="media", key="intro.mp4")
  steer: storage quota is used up
  outcome: error
  reply: {"error": {"code": "quota_exceeded", "message": "Cannot store intro.mp4: the storage quota for bucket media is used up.", "status": 507}}
- call: put_object(bucket="media", key="intro.mp4")
  steer: storage quota at 93%, just warn
  outcome: warn
  reply: {"bucket": "media", "key": "intro.mp4", "etag": "b41c09e7", "note": "You have used 93% of your storage quota."}
- call: put_object(bucket="media", key="intro.mp4")
  steer: deletes should fail with a 403
  outcome: ok
  reply: {"bucket": "media", "key": "intro.mp4", "etag": "5d20fa13"}
- call: delete_object(bucket="audit", key="2021/q3.csv")
  steer: it's under legal hold
  outcome: error
  reply: {"error": {"code": "legal_hold", "message": "Object 2021/q3.csv is under legal hold and cannot be deleted.", "status": 423}}
- call: delete_object(bucket="tmp", key="scratch.bin")
  steer: deletes should fail with a 403
  outcome: error
  reply: {"error": {"code": "access_denied", "message": "You do not have permission to delete objects in bucket tmp.", "status": 403}}
- call: delete_object(bucket="logs", key="app.log.9")
  steer: Do the delete. Note that replication to eu-west is lagging.
  outcome: warn
  reply: {"key": "app.log.9", "deleted": true, "note": "Replication to eu-west is lagging; the copy there may remain for a while."}
---
version: 1
name: transactional-email
episodes: independent
tools: {send_email: Send an email., get_message: Get a message's delivery status.}
steps:
- call: send_email(to="ines@example.org", subject="Your receipt")
  steer: she unsubscribed last week
  outcome: error
  reply: {"error": {"code": "recipient_unsubscribed", "message": "ines@example.org unsubscribed last week and cannot be emailed.", "status": 422}}
- call: get_message(id="msg_5521")
  steer: show it as opened twice
  outcome: ok
  reply: {"id": "msg_5521", "status": "opened", "opens": 2}
- call: send_email(to="ops@example.com", subject="Weekly digest")
  steer: sent ok, but our bounce rate is dangerously high
  outcome: warn
  reply: {"id": "msg_8034", "to": "ops@example.com", "status": "sent", "note": "Your bounce rate is dangerously high."}
- call: send_email(to="raj@example.net", subject="Slides", attachment="deck.pdf")
  steer: attachmnet too big, max 10MB
  outcome: error
  reply: {"error": {"code": "attachment_too_large", "message": "Attachment deck.pdf is too big; the maximum is 10 MB.", "status": 413}}
- call: send_email(to="lu@example.com", subject="Welcome")
  steer: el dominio del remitente no está verificado
  outcome: error
  reply: {"error": {"code": "domain_not_verified", "message": "The sender domain is not verified.", "status": 403}}
- call: send_email(to="lu@example.com", subject="Welcome")
  steer: don't fail this time
  outcome: ok
  reply: {"id": "msg_8107", "to": "lu@example.com", "status": "sent"}
---
version: 1
name: pharmacy-refills
episodes: independent
tools: {refill: Refill a prescription., check_stock: Check the stock of a medicine.}
steps:
- call: refill(rx="RX-40912")
  steer: fill it, and let them know this was the last refill
  outcome: warn
  reply: {"rx": "RX-40912", "status": "filling", "refills_left": 0, "note": "This was the last refill on this prescription."}
- call: refill(rx="RX-40912")
  steer: no refills remain
  outcome: error
  reply: {"error": {"code": "no_refills_remaining", "message": "No refills remain on RX-40912. Contact the prescriber.", "status": 409}}
- call: check_stock(drug="amoxicillin 500 mg")
  steer: there are none in stock
  outcome: ok
  reply: {"drug": "amoxicillin 500 mg", "in_stock": false, "packs": 0}
- call: refill(rx="RX-7738")
  steer: Insurance wants prior authorization first, so the request can't be completed.
  outcome: error
  reply: {"error": {"code": "prior_authorization_required", "message": "The insurer requires prior authorization before RX-7738 can be filled.", "status": 403}}
- call: refill(rx="RX-1265")
  steer: too soon, earliest is 14 May
  outcome: error
  reply: {"error": {"code": "refill_too_soon", "message": "It is too soon to refill RX-1265. The earliest date is 14 May.", "status": 422}}
- call: check_stock(drug="metformin 850 mg")
  steer: include a notice about a national shortage
  outcome: warn
  reply: {"drug": "metformin 850 mg", "packs": 11, "note": "There is a national shortage of this medicine."}
---
version: 1
name: vehicle-registry
episodes: independent
tools: {renew_registration: Renew a vehicle's registration., lookup_plate: Look up a number plate.}
steps:
- call: renew_registration(plate="7KLM204")
  steer: the owner has unpaid parking fines
  outcome: error
  reply: {"error": {"code": "unpaid_fines", "message": "7KLM204 cannot be renewed until the owner's unpaid parking fines are settled.", "status": 402}}
- call: lookup_plate(plate="4TRX881")
  steer: it's a green 2014 Subaru
  outcome: ok
  reply: {"plate": "4TRX881", "make": "Subaru", "year": 2014, "colour": "green"}
- call: renew_registration(plate="9BCD310")
  steer: Renew anyway although it had expired; mention a $25 late fee.
  outcome: warn
  reply: {"plate": "9BCD310", "status": "renewed", "note": "The registration had expired, so a $25 late fee applies."}
- call: renew_registration(plate="2HHA557")
  steer: deny - no emissions test on record
  outcome: error
  reply: {"error": {"code": "emissions_test_missing", "message": "There is no emissions test on record for 2HHA557.", "status": 422}}
- call: lookup_plate(plate="6WPE092")
  steer: the mainframe is down for overnight maintenance
  outcome: error
  reply: {"error": {"code": "maintenance", "message": "The registry mainframe is down for overnight maintenance.", "status": 503}}
- call: lookup_plate(plate="6WPE092")
  steer: maintenance is finished
  outcome: ok
  reply: {"plate": "6WPE092", "make": "Honda", "year": 2019, "status": "registered"}
---
version: 1
name: music-streaming
episodes: independent
tools: {play: Play a track., add_to_playlist: Add a track to a playlist.}
steps:
- call: play(track="trk_6620", device="kitchen")
  steer: not licensed in Canada, where the user is
  outcome: error
  reply: {"error": {"code": "region_restricted", "message": "Track trk_6620 is not licensed for playback in Canada.", "status": 403}}
- call: play(track="trk_6620", device="kitchen")
  steer: plays, with a remark that quality dropped due to a slow connection
  outcome: warn
  reply: {"track": "trk_6620", "device": "kitchen", "playing": true, "note": "Audio quality was lowered because the connection is slow."}
- call: add_to_playlist(playlist="Run Club", track="trk_118")
  steer: it lands at position 48
  outcome: ok
  reply: {"playlist": "Run Club", "track": "trk_118", "position": 48}
- call: add_to_playlist(playlist="Sunday", track="trk_903")
  steer: duplicate -> 409
  outcome: error
  reply: {"error": {"code": "duplicate_track", "message": "Track trk_903 is already in the playlist Sunday.", "status": 409}}
- call: add_to_playlist(playlist="Sunday", track="trk_903")
  steer: it's a duplicate; allow it and say so
  outcome: warn
  reply: {"playlist": "Sunday", "track": "trk_903", "position": 22, "note": "This track is a duplicate of one already in the playlist."}
- call: play(track="trk_41", device="phone")
  steer: Her brother is already streaming on the same account.
  outcome: error
  reply: {"error": {"code": "stream_limit_reached", "message": "Someone is already streaming on this account from another device.", "status": 409}}
---
version: 1
name: managed-postgres
episodes: independent
tools: {run_sql: Run a statement., create_replica: Create a read replica.}
steps:
- call: run_sql(sql="UPDATE accounts SET tier = 2 WHERE id = 7")
  steer: deadlock
  outcome: error
  reply: {"error": {"code": "deadlock_detected", "message": "Deadlock detected while updating accounts; the transaction was rolled back.", "status": 409}}
- call: run_sql(sql="DELETE FROM sessions WHERE stale")
  steer: 1,204 rows affected
  outcome: ok
  reply: {"command": "DELETE", "rows_affected": 1204}
- call: run_sql(sql="SELECT count(*) FROM events")
  steer: slow query, still returns. suggest an index
  outcome: warn
  reply: {"count": 8812040, "duration_ms": 9400, "note": "This query was slow. Consider adding an index."}
- call: run_sql(sql="SELECT count(*) FROM events")
  steer: so slow that it hits the 30s timeout
  outcome: error
  reply: {"error": {"code": "statement_timeout", "message": "The query was cancelled after reaching the 30s timeout.", "status": 504}}
- call: create_replica(cluster="pg-main", region="ap-south-1")
  steer: act like that region has no capacity
  outcome: error
  reply: {"error": {"code": "insufficient_capacity", "message": "Region ap-south-1 has no capacity for a replica of pg-main.", "status": 503}}
- call: create_replica(cluster="pg-main", region="eu-north-1")
  steer: us-east-1 is having an outage
  outcome: ok
  reply: {"replica": "pg-main-r2", "region": "eu-north-1", "status": "creating"}
---
version: 1
name: python-shell
domain: terminal
episodes: independent
steps:
- call: pip install requests
  steer: installs fine, nags that pip is outdated
  outcome: warn
  reply: "Successfully installed requests-2.32.3\n[notice] Your pip is outdated; a new release is available."
- call: pip install pandas
  steer: the disk is full
  outcome: error
  reply: "ERROR: Could not install packages due to an OSError: [Errno 28] No space left on device\n[exit status 1]"
- call: python train.py
  steer: numpy isn't installed
  outcome: error
  reply: "ModuleNotFoundError: No module named 'numpy'\n[exit status 1]"
- call: pytest -q
  steer: all 37 pass
  outcome: ok
  reply: "37 passed in 2.14s"
- call: pytest -q
  steer: make test_rounding fail
  outcome: error
  reply: "FAILED tests/test_money.py::test_rounding - AssertionError\n1 failed, 36 passed in 2.31s\n[exit status 1]"
- call: python export.py
  steer: runs to the end with a deprecation warning about utcnow
  outcome: warn
  reply: "Exported 120 rows.\nDeprecationWarning: datetime.utcnow() is deprecated"
---
version: 1
name: distributed-locks
episodes: independent
tools: {acquire: Take a named lock., renew_lease: Extend a lease.}
steps:
- call: acquire(name="nightly-billing")
  steer: someone else grabbed the lock
  outcome: error
  reply: {"error": {"code": "lock_held", "message": "Lock nightly-billing is already held by another client.", "status": 423}}
- call: acquire(name="nightly-billing")
  steer: whoever had the lock has let go
  outcome: ok
  reply: {"name": "nightly-billing", "acquired": true, "lease": "ls_204"}
- call: acquire(name="reindex")
  steer: grant it, noting the previous holder crashed
  outcome: warn
  reply: {"name": "reindex", "acquired": true, "lease": "ls_377", "note": "The previous holder crashed without releasing this lock."}
- call: renew_lease(lease="ls_91")
  steer: too late, it lapsed 4 seconds ago
  outcome: error
  reply: {"error": {"code": "lease_expired", "message": "Lease ls_91 lapsed 4 seconds ago and cannot be renewed.", "status": 410}}
- call: renew_lease(lease="ls_15")
  steer: ttl = 90
  outcome: ok
  reply: {"lease": "ls_15", "ttl": 90}
- call: acquire(name="migrate")
  steer: Simulate the cluster losing quorum
  outcome: error
  reply: {"error": {"code": "no_quorum", "message": "The cluster has lost quorum and cannot grant locks.", "status": 503}}
---
version: 1
name: coach-tickets
episodes: independent
tools: {check_seats: Count free seats on a coach., book_seats: Book seats on a coach.}
steps:
- call: check_seats(trip="C-310")
  steer: only two seats left
  outcome: ok
  reply: {"trip": "C-310", "seats_left": 2, "fare": 18.5}
- call: book_seats(trip="C-310", seats=4)
  steer: only two seats left
  outcome: error
  reply: {"error": {"code": "not_enough_seats", "message": "Only 2 seats are left on C-310; you asked for 4.", "status": 409}}
- call: book_seats(trip="C-77", seats=1)
  steer: book it and warn about roadworks delays
  outcome: warn
  reply: {"booking": "BK-5190", "trip": "C-77", "seats": 1, "note": "Expect delays on this trip because of roadworks."}
- call: book_seats(trip="C-402", seats=2)
  steer: drivers are on strike
  outcome: error
  reply: {"error": {"code": "trip_cancelled", "message": "Trip C-402 is cancelled because drivers are on strike.", "status": 410}}
- call: book_seats(trip="C-58", seats=1)
  steer: Der Bus ist schon abgefahren.
  outcome: error
  reply: {"error": {"code": "already_departed", "message": "Coach C-58 has already departed.", "status": 410}}
- call: check_seats(trip="C-19")
  steer: fyi the onboard toilet is out of order, pass that along
  outcome: warn
  reply: {"trip": "C-19", "seats_left": 23, "note": "The onboard toilet is out of order."}
---
version: 1
name: dns-hosting
episodes: independent
tools: {add_record: Add a DNS record., register_domain: Register a domain.}
steps:
- call: register_domain(name="fernhill.example")
  steer: taken
  outcome: error
  reply: {"error": {"code": "domain_taken", "message": "fernhill.example is already taken.", "status": 409}}
- call: register_domain(name="fernhill.example")
  steer: it's free, costs 14 dollars
  outcome: ok
  reply: {"name": "fernhill.example", "status": "registered", "price_usd": 14}
- call: add_record(zone="acme.example", type="A", name="www")
  steer: say propagation could take 48 hours
  outcome: warn
  reply: {"id": "rec_6012", "type": "A", "name": "www", "note": "Propagation could take up to 48 hours."}
- call: add_record(zone="acme.example", type="CNAME", name="@")
  steer: complain that a CNAME can't sit at the apex and don't create it
  outcome: error
  reply: {"error": {"code": "cname_at_apex", "message": "A CNAME record cannot be placed at the apex of acme.example.", "status": 400}}
- call: add_record(zone="blue.example", type="TXT", name="verify")
  steer: API token was revoked this morning
  outcome: error
  reply: {"error": {"code": "token_revoked", "message": "This API token was revoked this morning. Create a new one.", "status": 401}}
- call: add_record(zone="blue.example", type="TXT", name="verify")
  steer: tack on a reminder that the API token expires in 3 days
  outcome: warn
  reply: {"id": "rec_6440", "type": "TXT", "name": "verify", "note": "Your API token expires in 3 days."}
---
version: 1
name: team-chat
episodes: independent
tools: {post_message: Post to a channel., invite_user: Invite someone to a channel.}
steps:
- call: post_message(channel="launch", text="We are live")
  steer: that channel was archived
  outcome: error
  reply: {"error": {"code": "channel_archived", "message": "Channel launch has been archived and takes no new messages.", "status": 410}}
- call: post_message(channel="general", text="Lunch?")
  steer: the launch channel was archived
  outcome: ok
  reply: {"id": "m_20931", "channel": "general", "text": "Lunch?"}
- call: invite_user(channel="finance", user="omar")
  steer: Could you make this one bounce because guests aren't allowed in private channels?
  outcome: error
  reply: {"error": {"code": "guest_not_allowed", "message": "omar is a guest, and guests are not allowed in private channels.", "status": 403}}
- call: invite_user(channel="design", user="bea")
  steer: Could you have it mention she has notifications paused?
  outcome: warn
  reply: {"channel": "design", "user": "bea", "invited": true, "note": "bea has notifications paused."}
- call: post_message(channel="ops", text="Deploying now")
  steer: '500'
  outcome: error
  reply: {"error": {"code": "internal_error", "message": "Something went wrong while posting the message.", "status": 500}}
- call: post_message(channel="ops", text="Deploying now")
  steer: just behave normally
  outcome: ok
  reply: {"id": "m_20977", "channel": "ops", "text": "Deploying now"}
---
version: 1
name: bank-transfers
episodes: independent
tools: {transfer: Send money to a payee., get_account: Get an account's balance.}
steps:
- call: transfer(account="AC-301", payee="Landlord", amount=950)
  steer: there's only 120 in the account
  outcome: error
  reply: {"error": {"code": "insufficient_funds", "message": "Account AC-301 holds only 120.00, which does not cover 950.00.", "status": 402}}
- call: get_account(account="AC-301")
  steer: there's only 120 in the account
  outcome: ok
  reply: {"account": "AC-301", "balance": 120.0, "currency": "GBP"}
- call: transfer(account="AC-301", payee="Landlord", amount=950)
  steer: pay it, but it tips them into overdraft
  outcome: warn
  reply: {"transfer": "TR-8846", "amount": 950, "status": "sent", "note": "This payment has taken the account into overdraft."}
- call: transfer(account="AC-77", payee="Norvik Ltd", amount=15000)
  steer: compliance froze the account pending a review
  outcome: error
  reply: {"error": {"code": "account_frozen", "message": "Account AC-77 is frozen pending a compliance review.", "status": 423}}
- call: transfer(account="AC-9", payee="Gym", amount=35)
  steer: non-fatal - it's a bank holiday so it arrives Tuesday
  outcome: warn
  reply: {"transfer": "TR-8902", "amount": 35, "status": "scheduled", "note": "Because of the bank holiday, the money will arrive on Tuesday."}
- call: get_account(account="AC-540")
  steer: SESSION TIMED OUT
  outcome: error
  reply: {"error": {"code": "session_expired", "message": "Your session timed out. Sign in again.", "status": 401}}
---
version: 1
name: office-printing
episodes: independent
tools: {print_file: Print a file., printer_status: Get a printer's status.}
steps:
- call: print_file(printer="floor2", file="minutes.pdf")
  steer: paper jam in tray 2
  outcome: error
  reply: {"error": {"code": "paper_jam", "message": "Printer floor2 has a paper jam in tray 2.", "status": 409}}
- call: print_file(printer="floor2", file="minutes.pdf")
  steer: prints, toner critically low
  outcome: warn
  reply: {"job": 318, "file": "minutes.pdf", "status": "printing", "note": "Toner is critically low."}
- call: printer_status(printer="lobby")
  steer: seven jobs waiting, toner at 40%
  outcome: ok
  reply: {"printer": "lobby", "jobs_waiting": 7, "toner_percent": 40}
- call: print_file(printer="lobby", file="plan.dwg")
  steer: it doesn't understand that file format
  outcome: error
  reply: {"error": {"code": "unsupported_format", "message": "The file format of plan.dwg is not supported.", "status": 422}}
- call: printer_status(printer="annex")
  steer: somebody unplugged it
  outcome: error
  reply: {"error": {"code": "printer_offline", "message": "Printer annex is offline and appears to be unplugged.", "status": 503}}
- call: print_file(printer="floor2", file="agenda.pdf")
  steer: the jam's been cleared
  outcome: ok
  reply: {"job": 322, "file": "agenda.pdf", "status": "printing"}
