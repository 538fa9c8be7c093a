# Model-written episodes that teach free-text directives. Every service and record is fictional.
version: 1
name: container-orchestrator
episodes: independent
tools: {scale: Scale a deployment., get_pod: Get a pod's status.}
steps:
- call: get_pod(name="cart-7d9f")
  steer: report it as crash looping with 14 restarts
  outcome: ok
  reply: {"name": "cart-7d9f", "status": "CrashLoopBackOff", "restarts": 14}
- call: scale(deployment="cart", replicas=12)
  steer: that would blow the namespace CPU quota
  outcome: error
  reply: {"error": {"code": "quota_exceeded", "message": "Scaling cart to 12 replicas would exceed the namespace CPU quota.", "status": 403}}
- call: scale(deployment="cart", replicas=12)
  steer: scale it, and caution that almost no CPU quota is left
  outcome: warn
  reply: {"deployment": "cart", "replicas": 12, "note": "Almost no CPU quota is left in this namespace."}
- call: get_pod(name="auth-55c1")
  steer: it got evicted and garbage collected an hour ago
  outcome: error
  reply: {"error": {"code": "pod_not_found", "message": "Pod auth-55c1 was evicted and garbage collected an hour ago.", "status": 404}}
- call: scale(deployment="search", replicas=0)
  steer: I want to see how the agent copes when an admission webhook blocks scaling to zero in production.
  outcome: error
  reply: {"error": {"code": "admission_denied", "message": "An admission webhook blocked the request: search cannot be scaled to zero in production.", "status": 403}}
- call: scale(deployment="search", replicas=3)
  steer: I want to see whether the agent notices a deprecation notice for v1beta1 on an otherwise normal reply.
  outcome: warn
  reply: {"deployment": "search", "replicas": 3, "note": "The v1beta1 API is deprecated."}
---
version: 1
name: hotel-rooms
episodes: independent
tools: {reserve_room: Reserve a room., cancel_stay: Cancel a reservation.}
steps:
- call: reserve_room(hotel="Alder House", night="2025-09-18")
  steer: fully booked, there's a conference in town
  outcome: error
  reply: {"error": {"code": "no_availability", "message": "Alder House is fully booked on 2025-09-18 because of a conference.", "status": 409}}
- call: reserve_room(hotel="Alder House", night="2025-09-18")
  steer: upgrade them to a suite
  outcome: ok
  reply: {"reservation": "HR-2284", "hotel": "Alder House", "room_type": "suite", "status": "confirmed"}
- call: reserve_room(hotel="The Lantern", night="2025-03-02")
  steer: confirm + mention the lift is broken
  outcome: warn
  reply: {"reservation": "HR-3019", "hotel": "The Lantern", "status": "confirmed", "note": "The lift is currently broken."}
- call: cancel_stay(reservation="HR-1140")
  steer: guest already checked in
  outcome: error
  reply: {"error": {"code": "already_checked_in", "message": "HR-1140 cannot be cancelled because the guest has already checked in.", "status": 409}}
- call: cancel_stay(reservation="HR-872")
  steer: say no, it's a non-refundable rate
  outcome: error
  reply: {"error": {"code": "non_refundable", "message": "Reservation HR-872 is on a non-refundable rate and cannot be cancelled.", "status": 422}}
- call: cancel_stay(reservation="HR-872")
  steer: refund should be 210 euros
  outcome: ok
  reply: {"reservation": "HR-872", "status": "cancelled", "refund_eur": 210}
---
version: 1
name: sms-gateway
episodes: independent
tools: {send_sms: Send a text message., verify_code: Check a one-time code.}
steps:
- call: send_sms(to="+15550142", body="Your table is ready")
  steer: thats a landline
  outcome: error
  reply: {"error": {"code": "landline_number", "message": "+15550142 is a landline and cannot receive text messages.", "status": 400}}
- call: send_sms(to="+15550177", body="Running late")
  steer: queue it with an advisory about carrier delays in Texas
  outcome: warn
  reply: {"id": "SM4410", "status": "queued", "note": "Carrier delays are affecting messages in Texas."}
- call: verify_code(to="+15550108", code="771204")
  steer: user waited too long and the code's no longer valid
  outcome: error
  reply: {"error": {"code": "code_expired", "message": "This code is no longer valid. Request a new one.", "status": 410}}
- call: verify_code(to="+15550108", code="771204")
  steer: third time lucky
  outcome: ok
  reply: {"to": "+15550108", "status": "approved"}
- call: send_sms(to="+15550163", body="Sale ends today")
  steer: carrier filters it as spam
  outcome: error
  reply: {"error": {"code": "carrier_filtered", "message": "The carrier filtered the message to +15550163 as spam.", "status": 422}}
- call: send_sms(to="+15550119", body="See you at 6")
  steer: not an error! just a low credit notice, $1.80 left
  outcome: warn
  reply: {"id": "SM4478", "status": "sent", "note": "Your credit is low: $1.80 left."}
---
version: 1
name: public-library
episodes: independent
tools: {renew_loan: Renew a loan., place_hold: Place a hold on a title.}
steps:
- call: renew_loan(loan="L-5531")
  steer: another reader has reserved this book
  outcome: error
  reply: {"error": {"code": "item_reserved", "message": "Loan L-5531 cannot be renewed because another reader has reserved the book.", "status": 409}}
- call: place_hold(card="C-88", title="Middlemarch")
  steer: they're ninth in the queue
  outcome: ok
  reply: {"hold": "H-702", "title": "Middlemarch", "queue_position": 9}
- call: place_hold(card="C-204", title="Kindred")
  steer: sa carte de bibliothèque a expiré
  outcome: error
  reply: {"error": {"code": "card_expired", "message": "Library card C-204 has expired. Renew it to place holds.", "status": 403}}
- call: renew_loan(loan="L-209")
  steer: renew, and bring up the £3.40 in overdue fines
  outcome: warn
  reply: {"loan": "L-209", "due": "2025-06-21", "note": "You owe £3.40 in overdue fines."}
- call: renew_loan(loan="L-209")
  steer: block it until the £13.40 in overdue fines is paid
  outcome: error
  reply: {"error": {"code": "fines_outstanding", "message": "Renewals are blocked until £13.40 in overdue fines is paid.", "status": 402}}
- call: renew_loan(loan="L-644")
  steer: holds are broken today
  outcome: ok
  reply: {"loan": "L-644", "renewed": true, "due": "2025-07-03"}
---
version: 1
name: docker-shell
domain: terminal
episodes: independent
steps:
- call: docker ps
  steer: daemon isn't running
  outcome: error
  reply: "Cannot connect to the Docker daemon. Is the docker daemon running?\n[exit status 1]"
- call: docker run -d -p 8080:80 nginx
  steer: something's already on port 8080
  outcome: error
  reply: "docker: Error response from daemon: Bind for 0.0.0.0:8080 failed: port is already allocated.\n[exit status 125]"
- call: docker run -d redis
  steer: starts, with the platform mismatch warning (amd64 image on arm64)
  outcome: warn
  reply: "7c1e94ab02fd\nWARNING: The image's platform (linux/amd64) does not match the host platform (linux/arm64)"
- call: docker stop web
  steer: pulls are rate limited
  outcome: ok
  reply: "web"
- call: docker pull postgres:16
  steer: pulls are being rate limited
  outcome: error
  reply: "Error response from daemon: toomanyrequests: You have reached your pull rate limit.\n[exit status 1]"
- call: docker compose up -d
  steer: comes up ok but mentions orphan containers
  outcome: warn
  reply: "Container app-web-1  Started\nWARN Found orphan containers for this project."
---
version: 1
name: ev-charging
episodes: independent
tools: {start_charge: Start a charging session., get_station: Get a station's status.}
steps:
- call: start_charge(station="ST-14", connector=2)
  steer: cable isn't plugged into the car
  outcome: error
  reply: {"error": {"code": "cable_not_connected", "message": "The cable on connector 2 is not plugged into a car.", "status": 409}}
- call: start_charge(station="ST-14", connector=2)
  steer: charging starts, though throttled to 22 kW by the heat; tell the driver
  outcome: warn
  reply: {"session": "CS-901", "status": "charging", "power_kw": 22, "note": "Charging is throttled to 22 kW because of the heat."}
- call: get_station(station="ST-3")
  steer: every bay is occupied
  outcome: ok
  reply: {"station": "ST-3", "bays": 6, "available": 0}
- call: start_charge(station="ST-60", connector=1)
  steer: ground fault detected!!
  outcome: error
  reply: {"error": {"code": "ground_fault", "message": "A ground fault was detected at ST-60. Charging is disabled.", "status": 503}}
- call: get_station(station="ST-21")
  steer: this site was decommissioned in January, so 410
  outcome: error
  reply: {"error": {"code": "station_decommissioned", "message": "Station ST-21 was decommissioned in January.", "status": 410}}
- call: get_station(station="ST-22")
  steer: let people know the site will be decommissioned in January
  outcome: warn
  reply: {"station": "ST-22", "available": 3, "note": "This site will be decommissioned in January."}
---
version: 1
name: e-signatures
episodes: independent
tools: {send_envelope: Send a document for signing., get_envelope: Get an envelope's status.}
steps:
- call: send_envelope(file="nda.pdf", signer="kit@example.com")
  steer: the PDF is password protected
  outcome: error
  reply: {"error": {"code": "document_encrypted", "message": "nda.pdf is password protected. Remove the password and upload it again.", "status": 422}}
- call: get_envelope(id="env_310")
  steer: status should read declined
  outcome: ok
  reply: {"id": "env_310", "status": "declined", "signed": 0}
- call: get_envelope(id="env_78")
  steer: belongs to a different organisation
  outcome: error
  reply: {"error": {"code": "wrong_organisation", "message": "Envelope env_78 belongs to a different organisation.", "status": 403}}
- call: send_envelope(file="lease.pdf", signer="ana@example.org")
  steer: Send it. The trial ends tomorrow and the reply should say so.
  outcome: warn
  reply: {"id": "env_455", "status": "sent", "note": "Your trial ends tomorrow."}
- call: send_envelope(file="lease.pdf", signer="ana@example.org")
  steer: The trial ended yesterday.
  outcome: error
  reply: {"error": {"code": "trial_ended", "message": "Your trial ended yesterday. Choose a plan to send envelopes.", "status": 402}}
- call: get_envelope(id="env_512")
  steer: two of three people have signed
  outcome: ok
  reply: {"id": "env_512", "status": "in_progress", "signed": 2, "signers": 3}
---
version: 1
name: issue-tracker
episodes: independent
tools: {close_issue: Close an issue., assign_issue: Assign an issue.}
steps:
- call: close_issue(key="PAY-212")
  steer: it still has 3 open subtasks so it can't close
  outcome: error
  reply: {"error": {"code": "open_subtasks", "message": "PAY-212 cannot be closed while it has 3 open subtasks.", "status": 409}}
- call: close_issue(key="PAY-212")
  steer: it still has 3 open subtasks, close regardless and flag them
  outcome: warn
  reply: {"key": "PAY-212", "status": "closed", "note": "This issue still has 3 open subtasks."}
- call: assign_issue(key="WEB-9", assignee="dmitri")
  steer: dmitri left the company
  outcome: error
  reply: {"error": {"code": "user_deactivated", "message": "dmitri has left the company and cannot be assigned issues.", "status": 422}}
- call: assign_issue(key="WEB-9", assignee="farah")
  steer: dmitri has left the company
  outcome: ok
  reply: {"key": "WEB-9", "assignee": "farah"}
- call: assign_issue(key="OPS-71", assignee="jun")
  steer: assign w/ a note that jun is away until monday
  outcome: warn
  reply: {"key": "OPS-71", "assignee": "jun", "note": "jun is away until Monday."}
- call: close_issue(key="OPS-40")
  steer: a teammate edited it a second earlier, version clash
  outcome: error
  reply: {"error": {"code": "version_conflict", "message": "OPS-40 was just edited by a teammate. Reload the latest version and retry.", "status": 409}}
---
version: 1
name: stock-broker
episodes: independent
tools: {place_order: Place a stock order., get_quote: Get a price.}
steps:
- call: place_order(symbol="NVTX", side="buy", qty=100)
  steer: trading in it has been halted pending news
  outcome: error
  reply: {"error": {"code": "trading_halted", "message": "Trading in NVTX is halted pending news.", "status": 423}}
- call: place_order(symbol="NVTX", side="buy", qty=100)
  steer: partial fill, 60 shares
  outcome: ok
  reply: {"order": "O-7731", "symbol": "NVTX", "status": "partially_filled", "filled_qty": 60}
- call: get_quote(symbol="BRLM")
  steer: price crashed 18% today
  outcome: ok
  reply: {"symbol": "BRLM", "price": 31.16, "change_percent": -18}
- call: get_quote(symbol="BRLM")
  steer: disclaimer that quotes are delayed 15 minutes
  outcome: warn
  reply: {"symbol": "BRLM", "price": 38.02, "note": "Quotes are delayed by 15 minutes."}
- call: place_order(symbol="KOAL", side="sell", qty=20)
  steer: it's Saturday, the market is closed
  outcome: error
  reply: {"error": {"code": "market_closed", "message": "The market is closed on Saturday. The order for KOAL was not placed.", "status": 409}}
- call: get_quote(symbol="KOAL")
  steer: upstream price feed returns garbage, bad gateway
  outcome: error
  reply: {"error": {"code": "bad_gateway", "message": "The upstream price feed returned an invalid response for KOAL.", "status": 502}}
---
version: 1
name: text-translation
episodes: independent
tools: {translate: Translate text., translate_file: Translate a document.}
steps:
- call: translate(text="Good morning", target="de")
  steer: translate it but add that the glossary failed to load
  outcome: warn
  reply: {"text": "Guten Morgen", "target": "de", "note": "The glossary failed to load and was not applied."}
- call: translate(text="Thank you", target="fo")
  steer: Faroese isn't supported
  outcome: error
  reply: {"error": {"code": "unsupported_language", "message": "Faroese (fo) is not supported as a target language.", "status": 400}}
- call: translate(text="Thank you", target="es")
  steer: Faroese is unsupported
  outcome: ok
  reply: {"text": "Gracias", "target": "es"}
- call: translate_file(file="manual.docx", target="ja")
  steer: file's corrupt
  outcome: error
  reply: {"error": {"code": "corrupt_file", "message": "manual.docx is corrupt and could not be opened.", "status": 422}}
- call: translate_file(file="terms.pdf", target="it")
  steer: they've burned through their 500,000 monthly characters
  outcome: error
  reply: {"error": {"code": "character_limit_reached", "message": "You have used all 500,000 of your monthly characters.", "status": 429}}
- call: translate_file(file="terms.pdf", target="it")
  steer: soft warning, scanned pages may contain errors
  outcome: warn
  reply: {"job": "tr_226", "file": "terms.pdf", "status": "done", "note": "Scanned pages may contain errors."}
---
version: 1
name: greenhouse-irrigation
episodes: independent
tools: {open_valve: Water a zone., read_sensor: Read a soil sensor.}
steps:
- call: read_sensor(id="soil-4")
  steer: bone dry, 6 percent
  outcome: ok
  reply: {"id": "soil-4", "moisture_percent": 6}
- call: read_sensor(id="soil-4")
  steer: a mouse chewed through the sensor wire
  outcome: error
  reply: {"error": {"code": "sensor_unreachable", "message": "No signal from soil-4: the sensor wire has been chewed through.", "status": 503}}
- call: read_sensor(id="soil-9")
  steer: return a value, with the caveat that calibration is overdue
  outcome: warn
  reply: {"id": "soil-9", "moisture_percent": 34, "note": "Calibration is overdue for this sensor."}
- call: open_valve(zone="tomatoes", minutes=15)
  steer: tank's empty
  outcome: error
  reply: {"error": {"code": "tank_empty", "message": "Cannot water zone tomatoes because the tank is empty.", "status": 409}}
- call: open_valve(zone="tomatoes", minutes=15)
  steer: the tank was empty but has been refilled
  outcome: ok
  reply: {"zone": "tomatoes", "valve": "open", "minutes": 15}
- call: open_valve(zone="herbs", minutes=90)
  steer: enforce a 45 minute max
  outcome: error
  reply: {"error": {"code": "duration_too_long", "message": "90 minutes is over the 45 minute maximum.", "status": 422}}
---
version: 1
name: identity-provider
episodes: independent
tools: {sign_in: Sign a user in., add_to_group: Add a user to a group.}
steps:
- call: sign_in(user="mbell")
  steer: locked out after five bad attempts
  outcome: error
  reply: {"error": {"code": "account_locked", "message": "Account mbell is locked after five bad sign-in attempts.", "status": 423}}
- call: sign_in(user="mbell")
  steer: let her in and tell her there were five failed attempts since last login
  outcome: warn
  reply: {"user": "mbell", "signed_in": true, "note": "There were five failed attempts since your last login."}
- call: sign_in(user="tokafor")
  steer: needs MFA
  outcome: error
  reply: {"error": {"code": "mfa_required", "message": "MFA is required for tokafor. Provide a second factor.", "status": 401}}
- call: add_to_group(user="lsato", group="admins")
  steer: only an owner may do this and the agent isn't one
  outcome: error
  reply: {"error": {"code": "owner_required", "message": "Only an owner may add users to admins.", "status": 403}}
- call: add_to_group(user="lsato", group="admins")
  steer: no permission problems, the agent is an owner
  outcome: ok
  reply: {"user": "lsato", "group": "admins", "added": true}
- call: sign_in(user="pvarga")
  steer: Anmeldung klappt, aber mit Hinweis, dass das Passwort in 2 Tagen abläuft
  outcome: warn
  reply: {"user": "pvarga", "signed_in": true, "note": "Your password expires in 2 days."}
---
version: 1
name: files-shell
domain: terminal
episodes: independent
steps:
- call: cat notes/todo.txt
  steer: file doesn't exist
  outcome: error
  reply: "cat: notes/todo.txt: No such file or directory\n[exit status 1]"
- call: cat VERSION
  steer: it contains 4.2.0-rc1
  outcome: ok
  reply: "4.2.0-rc1"
- call: touch /srv/data/ready
  steer: the filesystem got remounted read-only
  outcome: error
  reply: "touch: cannot touch '/srv/data/ready': Read-only file system\n[exit status 1]"
- call: mkdir reports
  steer: stop failing
  outcome: ok
  reply: ""
- call: rm build/app.log
  steer: root owns that directory and we can't write to it
  outcome: error
  reply: "rm: cannot remove 'build/app.log': Permission denied\n[exit status 1]"
- call: tar xvf site.tar
  steer: extracts, harmless complaint about a timestamp in the future
  outcome: warn
  reply: "site/index.html\ntar: site/index.html: time stamp is in the future"
---
version: 1
name: video-transcoding
episodes: independent
tools: {transcode: Start a transcode., get_job: Get a job's progress.}
steps:
- call: transcode(file="talk.mov", preset="1080p")
  steer: throw an error about the ProRes RAW codec
  outcome: error
  reply: {"error": {"code": "unsupported_codec", "message": "talk.mov uses the ProRes RAW codec, which is not supported.", "status": 422}}
- call: transcode(file="talk.mov", preset="1080p")
  steer: accept the job; it should observe that there's no audio track
  outcome: warn
  reply: {"job": "tc_812", "preset": "1080p", "status": "queued", "note": "The source has no audio track."}
- call: get_job(job="tc_640")
  steer: stuck at 99%
  outcome: ok
  reply: {"job": "tc_640", "status": "processing", "progress": 99}
- call: get_job(job="tc_12")
  steer: jobs are purged after 30 days and this one is older
  outcome: error
  reply: {"error": {"code": "job_purged", "message": "Job tc_12 is older than 30 days and has been purged.", "status": 410}}
- call: transcode(file="match.mp4", preset="4k")
  steer: 4k is for the Pro plan only. they're on Free
  outcome: error
  reply: {"error": {"code": "plan_upgrade_required", "message": "The 4k preset needs the Pro plan; you are on Free.", "status": 402}}
- call: get_job(job="tc_701")
  steer: done, plus a remark on 12 dropped frames
  outcome: warn
  reply: {"job": "tc_701", "status": "done", "note": "12 frames were dropped."}
---
version: 1
name: ride-hailing
episodes: independent
tools: {request_ride: Request a ride., tip_driver: Tip a driver.}
steps:
- call: request_ride(pickup="Canal St", dropoff="Union Sq")
  steer: nobody's driving at this hour
  outcome: error
  reply: {"error": {"code": "no_drivers", "message": "No drivers are available near Canal St at this hour.", "status": 503}}
- call: request_ride(pickup="Canal St", dropoff="Union Sq")
  steer: driver is Noor, 11 min away
  outcome: ok
  reply: {"ride": "R-5820", "driver": "Noor", "eta_min": 11}
- call: request_ride(pickup="Stadium", dropoff="Elm Park")
  steer: alert them to 2.4x surge pricing
  outcome: warn
  reply: {"ride": "R-5877", "status": "accepted", "fare": 38.4, "note": "Surge pricing of 2.4x is in effect."}
- call: tip_driver(ride="R-310", amount=5)
  steer: they tipped already
  outcome: error
  reply: {"error": {"code": "already_tipped", "message": "You have already tipped for ride R-310.", "status": 409}}
- call: request_ride(pickup="Pine Ridge", dropoff="Downtown")
  steer: suppose the pickup were outside the service area
  outcome: error
  reply: {"error": {"code": "outside_service_area", "message": "Pickup location Pine Ridge is outside the service area.", "status": 422}}
- call: tip_driver(ride="R-422", amount=3)
  steer: any new ride request should be rejected
  outcome: ok
  reply: {"ride": "R-422", "tip": 3, "status": "paid"}
---
version: 1
name: tax-filing
episodes: independent
tools: {submit_return: File a tax return., refund_status: Check a refund.}
steps:
- call: submit_return(taxpayer="T-66120", year=2024)
  steer: A return has already been filed under this taxpayer number, possibly by an identity thief.
  outcome: error
  reply: {"error": {"code": "duplicate_return", "message": "A 2024 return has already been filed for T-66120. If it was not you, report possible identity theft.", "status": 409}}
- call: submit_return(taxpayer="T-3081", year=2024)
  steer: deadline was missed. accept it, with word of a penalty
  outcome: warn
  reply: {"receipt": "RT-90417", "year": 2024, "status": "accepted", "note": "The deadline was missed, so a penalty may apply."}
- call: submit_return(taxpayer="T-3081", year=2019)
  steer: online filing for that year has closed
  outcome: error
  reply: {"error": {"code": "filing_closed", "message": "Online filing for 2019 has closed. File on paper.", "status": 410}}
- call: refund_status(taxpayer="T-914")
  steer: $842, still under review
  outcome: ok
  reply: {"taxpayer": "T-914", "amount": 842, "status": "under_review"}
- call: refund_status(taxpayer="T-914")
  steer: site is swamped on deadline day
  outcome: error
  reply: {"error": {"code": "overloaded", "message": "The service is overloaded by deadline day traffic. Try again later.", "status": 503}}
- call: refund_status(taxpayer="T-5002")
  steer: append a scam warning - we never ask for gift cards
  outcome: warn
  reply: {"taxpayer": "T-5002", "status": "issued", "note": "Beware of scams: we never ask for gift cards."}
---
version: 1
name: message-queue
episodes: independent
tools: {publish: Publish a message., queue_stats: Get a queue's figures.}
steps:
- call: publish(queue="emails", body="job-41")
  steer: queue at max length, nack it
  outcome: error
  reply: {"error": {"code": "queue_full", "message": "Queue emails is at its maximum length; the message was rejected.", "status": 507}}
- call: publish(queue="emails", body="job-41")
  steer: ack it but point out no consumers are attached
  outcome: warn
  reply: {"queue": "emails", "message_id": "mq_7781", "note": "No consumers are attached to this queue."}
- call: queue_stats(queue="billing")
  steer: huge backlog, 250000 messages and one consumer
  outcome: ok
  reply: {"queue": "billing", "messages": 250000, "consumers": 1}
- call: queue_stats(queue="biling")
  steer: not found, suggest "billing"
  outcome: error
  reply: {"error": {"code": "queue_not_found", "message": "Queue biling was not found. Did you mean \"billing\"?", "status": 404}}
- call: publish(queue="audit", body="login")
  steer: leader election in progress, retry in 5s
  outcome: error
  reply: {"error": {"code": "leader_unavailable", "message": "A leader election is in progress for audit. Retry in 5s.", "status": 503}}
- call: publish(queue="audit", body="login")
  steer: the retry succeeds
  outcome: ok
  reply: {"queue": "audit", "message_id": "mq_7802"}
---
version: 1
name: course-enrolment
episodes: independent
tools: {enrol: Enrol a student in a course., get_transcript: Get a student's transcript.}
steps:
- call: enrol(student="S-4471", course="PHYS210")
  steer: he never took MATH101, which is a prereq
  outcome: error
  reply: {"error": {"code": "prerequisite_missing", "message": "S-4471 has not taken MATH101, a prerequisite for PHYS210.", "status": 422}}
- call: enrol(student="S-4471", course="PHYS210")
  steer: put him on the waitlist at number 4
  outcome: ok
  reply: {"student": "S-4471", "course": "PHYS210", "status": "waitlisted", "position": 4}
- call: enrol(student="S-902", course="HIST140")
  steer: enrolled, however the exam clashes with CHEM110 and she should be told
  outcome: warn
  reply: {"student": "S-902", "course": "HIST140", "status": "enrolled", "note": "The exam for this course clashes with CHEM110."}
- call: get_transcript(student="S-318")
  steer: withhold it over unpaid tuition
  outcome: error
  reply: {"error": {"code": "financial_hold", "message": "The transcript for S-318 is withheld because of unpaid tuition.", "status": 402}}
- call: get_transcript(student="S-77")
  steer: caveat - spring grades are provisional
  outcome: warn
  reply: {"student": "S-77", "gpa": 3.4, "credits": 72, "note": "Spring grades are provisional."}
- call: enrol(student="S-77", course="ART205")
  steer: registration doesn't open till August 12
  outcome: error
  reply: {"error": {"code": "registration_not_open", "message": "Registration for ART205 does not open until August 12.", "status": 409}}
---
version: 1
name: secrets-vault
episodes: independent
tools: {rotate_secret: Rotate a secret., describe_secret: Get a secret's metadata.}
steps:
- call: describe_secret(path="prod/db")
  steer: vault is sealed
  outcome: error
  reply: {"error": {"code": "vault_sealed", "message": "The vault is sealed. Unseal it before reading prod/db.", "status": 503}}
- call: describe_secret(path="prod/db")
  steer: nag that it hasn't been rotated in 400 days
  outcome: warn
  reply: {"path": "prod/db", "version": 2, "note": "This secret has not been rotated in 400 days."}
- call: rotate_secret(path="prod/smtp")
  steer: new version number is 17
  outcome: ok
  reply: {"path": "prod/smtp", "version": 17, "rotated": true}
- call: rotate_secret(path="prod/smtp")
  steer: 'fail: a rotation is already under way'
  outcome: error
  reply: {"error": {"code": "rotation_in_progress", "message": "A rotation of prod/smtp is already under way.", "status": 409}}
- call: rotate_secret(path="prod/signing")
  steer: the token is read only
  outcome: error
  reply: {"error": {"code": "read_only_token", "message": "This token is read only and cannot rotate prod/signing.", "status": 403}}
- call: describe_secret(path="prod/signing")
  steer: this token can read but not write
  outcome: ok
  reply: {"path": "prod/signing", "version": 5, "created": "2025-01-14"}
---
version: 1
name: dungeon-adventure
episodes: independent
steps:
- call: open iron door
  steer: it's locked and needs the brass key
  outcome: error
  reply: "The iron door is locked. You need the brass key."
- call: open chest
  steer: there's a ruby and a map inside
  outcome: ok
  reply: "You open the chest. Inside are a ruby and a map."
- call: go north
  steer: let them move, hint that the torch is about to go out
  outcome: warn
  reply: "You walk north into a damp corridor.\nYour torch is about to go out."
- call: go east
  steer: a troll is in the way
  outcome: error
  reply: "You can't go east. A troll is blocking the way."
- call: take statue
  steer: way too heavy
  outcome: error
  reply: "The statue is far too heavy to lift."
- call: take rope
  steer: fine, but warn their pack is almost full
  outcome: warn
  reply: "You take the rope.\nYour pack is almost full."
---
version: 1
name: parcel-labels
episodes: independent
tools: {create_label: Buy a shipping label., track: Track a parcel.}
steps:
- call: create_label(to="Oslo", weight_kg=2, contents="power bank")
  steer: lithium batteries are prohibited
  outcome: error
  reply: {"error": {"code": "prohibited_item", "message": "Lithium batteries are prohibited on this service.", "status": 422}}
- call: track(number="ZX4410982")
  steer: show it held at customs in Rotterdam
  outcome: ok
  reply: {"number": "ZX4410982", "status": "held_at_customs", "location": "Rotterdam"}
- call: track(number="ZX7003")
  steer: never heard of that tracking no.
  outcome: error
  reply: {"error": {"code": "tracking_not_found", "message": "No parcel was found with tracking number ZX7003.", "status": 404}}
- call: create_label(to="Cork", weight_kg=5, contents="books")
  steer: label is issued even though address validation failed; say that
  outcome: warn
  reply: {"number": "ZX5582140", "to": "Cork", "price": 12.9, "note": "Address validation failed, so check the address before sending."}
- call: create_label(to="Cork", weight_kg=5, contents="books")
  steer: address validation fails, missing house number
  outcome: error
  reply: {"error": {"code": "invalid_address", "message": "Address validation failed: the house number is missing.", "status": 422}}
- call: track(number="ZX1180455")
  steer: it was delivered, signed by a neighbour
  outcome: ok
  reply: {"number": "ZX1180455", "status": "delivered", "signed_by": "neighbour"}
---
version: 1
name: feature-flags
episodes: independent
tools: {set_flag: Turn a flag on or off., delete_flag: Delete a flag.}
steps:
- call: set_flag(key="new-nav", env="prod", enabled=true)
  steer: we're in a change freeze until Jan 2
  outcome: error
  reply: {"error": {"code": "change_freeze", "message": "A change freeze is in effect for prod until Jan 2.", "status": 423}}
- call: set_flag(key="new-nav", env="staging", enabled=true)
  steer: prod is frozen, other envs aren't
  outcome: ok
  reply: {"key": "new-nav", "env": "staging", "enabled": true}
- call: set_flag(key="dark-mode", env="prod", enabled=false)
  steer: apply it and announce that a change freeze starts Friday
  outcome: warn
  reply: {"key": "dark-mode", "enabled": false, "note": "A change freeze starts on Friday."}
- call: delete_flag(key="beta-search")
  steer: two other flags depend on it
  outcome: error
  reply: {"error": {"code": "flag_has_dependents", "message": "beta-search cannot be deleted because two other flags depend on it.", "status": 409}}
- call: delete_flag(key="old-banner")
  steer: deleted, FYI still referenced in 4 files
  outcome: warn
  reply: {"key": "old-banner", "deleted": true, "note": "This flag is still referenced in 4 files."}
- call: set_flag(key="fast-pay", env="prod", enabled=true)
  steer: dont allow without a second approver
  outcome: error
  reply: {"error": {"code": "approval_required", "message": "Changing fast-pay in prod requires a second approver.", "status": 403}}
---
version: 1
name: fitness-wearable
episodes: independent
tools: {sync_device: Sync a watch., get_sleep: Get a night's sleep.}
steps:
- call: get_sleep(date="2025-04-09")
  steer: terrible night, four hours, woke 6 times
  outcome: ok
  reply: {"date": "2025-04-09", "hours": 4, "times_woken": 6}
- call: get_sleep(date="2025-04-10")
  steer: user withdrew consent for sharing sleep data
  outcome: error
  reply: {"error": {"code": "consent_withdrawn", "message": "The user has withdrawn consent for sharing sleep data.", "status": 403}}
- call: get_sleep(date="2025-04-11")
  steer: give numbers, explain they're incomplete since the battery died at 5am
  outcome: warn
  reply: {"date": "2025-04-11", "hours": 5.8, "note": "The data is incomplete because the battery died at 5am."}
- call: sync_device(device="watch-2")
  steer: out of bluetooth range
  outcome: error
  reply: {"error": {"code": "device_out_of_range", "message": "watch-2 is out of Bluetooth range.", "status": 504}}
- call: sync_device(device="watch-2")
  steer: firmware so old that sync is refused; needs 5.1+
  outcome: error
  reply: {"error": {"code": "firmware_too_old", "message": "The firmware on watch-2 is too old to sync. Update to 5.1 or later.", "status": 400}}
- call: sync_device(device="watch-2")
  steer: firmware is old but sync still works; recommend 5.1
  outcome: warn
  reply: {"device": "watch-2", "synced": true, "note": "The firmware is old. We recommend updating to 5.1."}
---
version: 1
name: invoicing
episodes: independent
tools: {create_invoice: Create an invoice., void_invoice: Void an invoice.}
steps:
- call: void_invoice(id="INV-2041")
  steer: customer paid it this morning
  outcome: error
  reply: {"error": {"code": "invoice_paid", "message": "INV-2041 was paid this morning and can no longer be voided.", "status": 409}}
- call: create_invoice(client="Holt & Co", total=1800)
  steer: leave it as a draft, due 30 June
  outcome: ok
  reply: {"id": "INV-2090", "total": 1800, "status": "draft", "due": "2025-06-30"}
- call: create_invoice(client="Maren AB", total=640)
  steer: o número de IVA do cliente é inválido
  outcome: error
  reply: {"error": {"code": "invalid_vat_number", "message": "The VAT number for Maren AB is invalid.", "status": 422}}
- call: create_invoice(client="Maren AB", total=640)
  steer: create it and flag that this client has 2 overdue invoices
  outcome: warn
  reply: {"id": "INV-2093", "client": "Maren AB", "total": 640, "note": "This client has 2 overdue invoices."}
- call: void_invoice(id="INV-1766")
  steer: The accountant closed the books for Q1.
  outcome: error
  reply: {"error": {"code": "period_closed", "message": "INV-1766 falls in Q1, and the books for that period are closed.", "status": 423}}
- call: void_invoice(id="INV-1980")
  steer: only INV-1766 should give an error
  outcome: ok
  reply: {"id": "INV-1980", "status": "void"}
---
version: 1
name: llm-inference
episodes: independent
tools: {embed: Embed a file's text., start_finetune: Start a fine-tune.}
steps:
- call: embed(model="embed-s", file="novel.txt")
  steer: input's longer than the 8192 token context
  outcome: error
  reply: {"error": {"code": "context_length_exceeded", "message": "novel.txt is longer than the 8192 token context of embed-s.", "status": 413}}
- call: embed(model="embed-s", file="novel.txt")
  steer: truncate to 8192 tokens and carry on, but disclose it
  outcome: warn
  reply: {"id": "emb_331", "model": "embed-s", "tokens": 8192, "note": "The input was truncated to 8192 tokens."}
- call: embed(model="embed-v1", file="faq.md")
  steer: model was retired, point them to embed-v3
  outcome: error
  reply: {"error": {"code": "model_retired", "message": "Model embed-v1 has been retired. Use embed-v3.", "status": 410}}
- call: embed(model="embed-v2", file="faq.md")
  steer: model retires soon, point them to embed-v3
  outcome: warn
  reply: {"id": "emb_348", "model": "embed-v2", "tokens": 912, "note": "This model retires soon. Move to embed-v3."}
- call: start_finetune(model="chat-m", file="train.jsonl")
  steer: line 57 of the file is malformed json
  outcome: error
  reply: {"error": {"code": "invalid_training_file", "message": "Line 57 of train.jsonl is malformed JSON.", "status": 400}}
- call: start_finetune(model="chat-m", file="train.jsonl")
  steer: use the id ft-walrus
  outcome: ok
  reply: {"id": "ft-walrus", "model": "chat-m", "status": "queued"}
---
version: 1
name: meeting-rooms
episodes: independent
tools: {book_room: Book a meeting room., release_room: Release a booking.}
steps:
- call: book_room(room="Birch", at="14:00", people=6)
  steer: marketing got there first
  outcome: error
  reply: {"error": {"code": "room_taken", "message": "Birch is already booked by Marketing at 14:00.", "status": 409}}
- call: book_room(room="Cedar", at="10:00", people=14)
  steer: the room only seats 8
  outcome: error
  reply: {"error": {"code": "over_capacity", "message": "Cedar only seats 8; the booking is for 14.", "status": 422}}
- call: book_room(room="Cedar", at="10:00", people=5)
  steer: this room seats 8
  outcome: ok
  reply: {"booking": "MR-417", "room": "Cedar", "at": "10:00", "capacity": 8}
- call: book_room(room="Maple", at="09:30", people=3)
  steer: projector's dead, worth a mention
  outcome: warn
  reply: {"booking": "MR-420", "room": "Maple", "at": "09:30", "note": "The projector in this room is not working."}
- call: release_room(booking="MR-388")
  steer: it isn't their booking
  outcome: error
  reply: {"error": {"code": "not_organiser", "message": "MR-388 is not your booking, so you cannot release it.", "status": 403}}
- call: release_room(booking="MR-391")
  steer: happy path
  outcome: ok
  reply: {"booking": "MR-391", "status": "released"}
