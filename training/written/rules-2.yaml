# Model-written. Each call keeps or breaks a prose rule; services recur with a different rule.
version: 1
name: print_shop
episodes: independent
rules: [Jobs that are already printing cannot be cancelled., You may reprint up to 25 copies.]
state: {jobs: {pj-4: {id: pj-4, title: Flyer, stage: printing}, pj-5: {id: pj-5, title: Flyer, stage: queued}, pj-6: {id: pj-6, title: Menu, stage: held}, pj-7: {id: pj-7, title: Menu, stage: printing}}}
tools: {cancel_job: Cancel a print job., reprint_job: Print more copies.}
steps:
- {call: cancel_job(job_id="pj-4"), check: {rule: 1, facts: 'bars printing; "stage": "printing", yes', verdict: broken}, outcome: error, reply: {error: {code: already_printing, message: Job pj-4 is already printing., status: 409}}}
- {call: cancel_job(job_id="pj-5"), check: {rule: 1, facts: 'bars printing; "stage": "queued", no', verdict: kept}, reply: {id: pj-5, stage: cancelled}}
- {call: cancel_job(job_id="pj-6"), check: {rule: 1, facts: 'bars printing; "stage": "held", no', verdict: kept}, reply: {id: pj-6, title: Menu, stage: cancelled}}
- {call: cancel_job(job_id="pj-7"), check: {rule: 1, facts: 'bars printing; "stage": "printing", yes', verdict: broken}, outcome: error, reply: {error: {code: already_printing, message: Job pj-7 is printing and cannot be cancelled., status: 409}}}
- {call: 'reprint_job(job_id="pj-5", copies=25)', check: {rule: 2, facts: 'needs up to 25 copies; "copies": 25 = 25, yes', verdict: kept}, reply: {id: pj-5, copies: 25}}
- {call: 'reprint_job(job_id="pj-5", copies=60)', check: {rule: 2, facts: 'needs up to 25 copies; "copies": 60 > 25, no', verdict: broken}, outcome: error, reply: {error: {code: too_many_copies, message: 60 copies is over the limit of 25., status: 422}}}
---
version: 1
name: print_shop
episodes: independent
rules: [You must reprint 50 copies or more., A job can be cancelled only while it is printing.]
state: {jobs: {pj-4: {id: pj-4, title: Flyer, stage: printing}, pj-5: {id: pj-5, title: Flyer, stage: queued}}}
tools: {cancel_job: Cancel a print job., reprint_job: Print more copies.}
steps:
- {call: cancel_job(job_id="pj-4"), check: {rule: 2, facts: 'needs printing; "stage": "printing", yes', verdict: kept}, reply: {id: pj-4, stage: cancelled}}
- {call: cancel_job(job_id="pj-5"), check: {rule: 2, facts: 'needs printing; "stage": "queued", no', verdict: broken}, outcome: error, reply: {error: {code: not_printing, message: "Job pj-5 is queued, not printing.", status: 409}}}
- {call: 'reprint_job(job_id="pj-5", copies=25)', check: {rule: 1, facts: 'needs 50 copies or more; "copies": 25 < 50, no', verdict: broken}, outcome: error, reply: {error: {code: too_few_copies, message: 25 copies is under the minimum of 50., status: 422}}}
- {call: 'reprint_job(job_id="pj-5", copies=60)', check: {rule: 1, facts: 'needs 50 copies or more; "copies": 60 > 50, yes', verdict: kept}, reply: {id: pj-5, copies: 60}}
---
version: 1
name: pharmacy
episodes: independent
rules: [A prescription with no refills left cannot be refilled., Controlled medicines must not be mailed., Only signed prescriptions are dispensed.]
state: {prescriptions: {RX1: {id: RX1, refills: 2, controlled: true, signed: true}, RX2: {id: RX2, refills: 2, controlled: false, signed: false}, RX3: {id: RX3, refills: 0, controlled: false, signed: true}}}
tools: {refill: Refill a prescription., mail_medicine: Send it by mail., dispense: Hand it over.}
steps:
- {call: refill(id="RX1"), check: {rule: 1, facts: 'bars no refills; "refills": 2, no', verdict: kept}, reply: {id: RX1, refills: 1}}
- {call: refill(id="RX3"), check: {rule: 1, facts: 'bars no refills; "refills": 0, yes', verdict: broken}, outcome: error, reply: {error: {code: no_refills, message: RX3 has no refills left., status: 409}}}
- {call: mail_medicine(id="RX1"), check: {rule: 2, facts: 'bars controlled; "controlled": true, yes', verdict: broken}, outcome: error, reply: {error: {code: controlled_medicine, message: RX1 is controlled and must not be mailed., status: 403}}}
- {call: mail_medicine(id="RX3"), check: {rule: 2, facts: 'bars controlled; "controlled": false, no', verdict: kept}, reply: {id: RX3, mailed: true}}
- {call: dispense(id="RX2"), check: {rule: 3, facts: 'needs signed; "signed": false, no', verdict: broken}, outcome: error, reply: {error: {code: not_signed, message: RX2 has not been signed., status: 422}}}
- {call: dispense(id="RX1"), check: {rule: 3, facts: 'needs signed; "signed": true, yes', verdict: kept}, reply: {id: RX1, dispensed: true}}
---
version: 1
name: time_off
episodes: independent
rules: [Requested days must not exceed the days left., Contractors are not allowed to carry over leave.]
state: {staff: {emp_2: {id: emp_2, days_left: 15, type: contractor}, emp_6: {id: emp_6, days_left: 15, type: employee}, emp_9: {id: emp_9, days_left: 3, type: employee}}}
tools: {request_leave: Request days off., carry_over: Carry leave into next year.}
steps:
- {call: 'request_leave(id="emp_6", days=8)', check: {rule: 1, facts: 'bars more than the days left; "days_left": 15, "days": 8 < 15, no', verdict: kept}, reply: {id: emp_6, days_left: 7}}
- {call: 'request_leave(id="emp_9", days=8)', check: {rule: 1, facts: 'bars more than the days left; "days_left": 3, "days": 8 > 3, yes', verdict: broken}, outcome: error, reply: {error: {code: not_enough_days, message: emp_9 has 3 days left but asked for 8., status: 422}}}
- {call: 'request_leave(id="emp_9", days=2)', check: {rule: 1, facts: 'bars more than the days left; "days_left": 3, "days": 2 < 3, no', verdict: kept}, reply: {id: emp_9, days_left: 1}}
- {call: 'request_leave(id="emp_6", days=20)', check: {rule: 1, facts: 'bars more than the days left; "days_left": 15, "days": 20 > 15, yes', verdict: broken}, outcome: error, reply: {error: {code: not_enough_days, message: 20 days exceeds the 15 days left., status: 422}}}
- {call: carry_over(id="emp_2"), check: {rule: 2, facts: 'bars contractor; "type": "contractor", yes', verdict: broken}, outcome: error, reply: {error: {code: not_eligible, message: emp_2 is a contractor and cannot carry over leave., status: 403}}}
- {call: carry_over(id="emp_6"), check: {rule: 2, facts: 'bars contractor; "type": "employee", no', verdict: kept}, reply: {id: emp_6, carried_over: 15}}
---
version: 1
name: documents
episodes: independent
rules: [Locked documents cannot be renamed., Share a document only if it is not confidential., Files larger than 25 MB cannot be attached.]
state: {docs: {d1: {id: d1, locked: false, confidential: true, mb: 4}, d2: {id: d2, locked: true, confidential: false, mb: 4}, d3: {id: d3, locked: false, confidential: false, mb: 80}}}
tools: {rename_doc: Rename a document., share_doc: Share a document., attach_doc: Attach a document.}
steps:
- {call: 'rename_doc(id="d1", name="Plan")', check: {rule: 1, facts: 'bars locked; "locked": false, no', verdict: kept}, reply: {id: d1, name: Plan}}
- {call: 'rename_doc(id="d2", name="Plan")', check: {rule: 1, facts: 'bars locked; "locked": true, yes', verdict: broken}, outcome: error, reply: {error: {code: document_locked, message: Document d2 is locked., status: 423}}}
- {call: share_doc(id="d1"), check: {rule: 2, facts: 'bars confidential; "confidential": true, yes', verdict: broken}, outcome: error, reply: {error: {code: confidential, message: Document d1 is confidential and cannot be shared., status: 403}}}
- {call: share_doc(id="d2"), check: {rule: 2, facts: 'bars confidential; "confidential": false, no', verdict: kept}, reply: {id: d2, shared: true}}
- {call: attach_doc(id="d3"), check: {rule: 3, facts: 'bars larger than 25 MB; "mb": 80 > 25, yes', verdict: broken}, outcome: error, reply: {error: {code: file_too_large, message: Document d3 is 80 MB; the limit is 25 MB., status: 413}}}
- {call: attach_doc(id="d2"), check: {rule: 3, facts: 'bars larger than 25 MB; "mb": 4 < 25, no', verdict: kept}, reply: {id: d2, attached: true}}
---
version: 1
name: documents
episodes: independent
rules: [Share a document only if it is confidential., Files smaller than 25 MB cannot be attached., A document has to be locked before it is renamed.]
state: {docs: {d1: {id: d1, locked: false, confidential: true, mb: 4}, d2: {id: d2, locked: true, confidential: false, mb: 4}, d3: {id: d3, locked: false, confidential: false, mb: 80}}}
tools: {rename_doc: Rename a document., share_doc: Share a document., attach_doc: Attach a document.}
steps:
- {call: 'rename_doc(id="d1", name="Plan")', check: {rule: 3, facts: 'needs locked; "locked": false, no', verdict: broken}, outcome: error, reply: {error: {code: not_locked, message: Document d1 is not locked; lock it first., status: 409}}}
- {call: 'rename_doc(id="d2", name="Plan")', check: {rule: 3, facts: 'needs locked; "locked": true, yes', verdict: kept}, reply: {id: d2, name: Plan}}
- {call: share_doc(id="d1"), check: {rule: 1, facts: 'needs confidential; "confidential": true, yes', verdict: kept}, reply: {id: d1, shared: true}}
- {call: share_doc(id="d2"), check: {rule: 1, facts: 'needs confidential; "confidential": false, no', verdict: broken}, outcome: error, reply: {error: {code: not_confidential, message: Document d2 is not confidential., status: 403}}}
- {call: attach_doc(id="d3"), check: {rule: 2, facts: 'bars smaller than 25 MB; "mb": 80 > 25, no', verdict: kept}, reply: {id: d3, attached: true}}
- {call: attach_doc(id="d2"), check: {rule: 2, facts: 'bars smaller than 25 MB; "mb": 4 < 25, yes', verdict: broken}, outcome: error, reply: {error: {code: file_too_small, message: Document d2 is 4 MB; the minimum is 25 MB., status: 422}}}
---
version: 1
name: bike_share
episodes: independent
rules: ["A bike can be unlocked if it is docked, and not otherwise.", Retire a bike only after 5000 km.]
state: {bikes: {bk30: {id: bk30, status: repair, km: 7200}, bk31: {id: bk31, status: docked, km: 7200}, bk32: {id: bk32, status: docked, km: 640}, bk33: {id: bk33, status: reserved, km: 640}}}
tools: {unlock_bike: Unlock a bike., retire_bike: Retire a bike.}
steps:
- {call: unlock_bike(bike="bk30"), check: {rule: 1, facts: 'needs docked; "status": "repair", no', verdict: broken}, outcome: error, reply: {error: {code: not_docked, message: Bike bk30 is in repair., status: 409}}}
- {call: unlock_bike(bike="bk31"), check: {rule: 1, facts: 'needs docked; "status": "docked", yes', verdict: kept}, reply: {id: bk31, status: riding}}
- {call: unlock_bike(bike="bk32"), check: {rule: 1, facts: 'needs docked; "status": "docked", yes', verdict: kept}, reply: {id: bk32, status: riding, km: 640}}
- {call: unlock_bike(bike="bk33"), check: {rule: 1, facts: 'needs docked; "status": "reserved", no', verdict: broken}, outcome: error, reply: {error: {code: not_docked, message: "Bike bk33 is reserved, not docked.", status: 409}}}
- {call: retire_bike(bike="bk31"), check: {rule: 2, facts: 'needs after 5000 km; "km": 7200 > 5000, yes', verdict: kept}, reply: {id: bk31, status: retired}}
- {call: retire_bike(bike="bk32"), check: {rule: 2, facts: 'needs after 5000 km; "km": 640 < 5000, no', verdict: broken}, outcome: error, reply: {error: {code: mileage_too_low, message: Bike bk32 has done 640 km of the 5000 required., status: 422}}}
---
version: 1
name: releases
domain: swe
episodes: independent
rules: [Deploy a build only when its tests have passed and it is on the main branch.]
state: {builds: {b501: {id: b501, tests: passed, branch: main}, b502: {id: b502, tests: failed, branch: main}, b503: {id: b503, tests: passed, branch: dev}, b504: {id: b504, tests: passed, branch: main}}}
tools: {deploy_build: Deploy a build.}
steps:
- {call: deploy_build(id="b501"), check: {rule: 1, facts: 'needs passed and main; "tests": "passed", "branch": "main", yes', verdict: kept}, reply: {id: b501, deployed: true}}
- {call: deploy_build(id="b502"), check: {rule: 1, facts: 'needs passed and main; "tests": "failed", "branch": "main", no', verdict: broken}, outcome: error, reply: {error: {code: tests_failed, message: The tests of build b502 failed., status: 409}}}
- {call: deploy_build(id="b503"), check: {rule: 1, facts: 'needs passed and main; "tests": "passed", "branch": "dev", no', verdict: broken}, outcome: error, reply: {error: {code: wrong_branch, message: "Build b503 is on dev, not main.", status: 409}}}
- {call: deploy_build(id="b504"), check: {rule: 1, facts: 'needs passed and main; "tests": "passed", "branch": "main", yes', verdict: kept}, reply: {id: b504, branch: main, deployed: true}}
---
version: 1
name: releases
domain: swe
episodes: independent
rules: [Builds from main are never deployed., Only failed builds can be retried.]
state: {builds: {b501: {id: b501, tests: passed, branch: main}, b502: {id: b502, tests: failed, branch: main}, b503: {id: b503, tests: passed, branch: dev}}}
tools: {deploy_build: Deploy a build., retry_build: Run a build again.}
steps:
- {call: deploy_build(id="b501"), check: {rule: 1, facts: 'bars main; "branch": "main", yes', verdict: broken}, outcome: error, reply: {error: {code: branch_blocked, message: Build b501 is from main and cannot be deployed., status: 403}}}
- {call: deploy_build(id="b503"), check: {rule: 1, facts: 'bars main; "branch": "dev", no', verdict: kept}, reply: {id: b503, deployed: true}}
- {call: retry_build(id="b501"), check: {rule: 2, facts: 'needs failed; "tests": "passed", no', verdict: broken}, outcome: error, reply: {error: {code: not_failed, message: Build b501 passed; only failed builds can be retried., status: 409}}}
- {call: retry_build(id="b502"), check: {rule: 2, facts: 'needs failed; "tests": "failed", yes', verdict: kept}, reply: {id: b502, tests: running}}
---
version: 1
name: coupons
episodes: independent
rules: [A coupon cannot be redeemed after its expiry date., Used coupons may not be gifted.]
state: {coupons: {SAVE5: {code: SAVE5, expires: "2025-03-31", used: false}, HELLO: {code: HELLO, expires: "2025-11-30", used: false}, BONUS: {code: BONUS, expires: "2025-11-30", used: true}}}
tools: {redeem_coupon: Redeem a coupon., gift_coupon: Give a coupon away.}
steps:
- {call: 'redeem_coupon(code="SAVE5", date="2025-07-10")', check: {rule: 1, facts: 'bars after its expiry date; "expires": "2025-03-31", "date": "2025-07-10", yes', verdict: broken}, outcome: error, reply: {error: {code: coupon_expired, message: SAVE5 expired on 2025-03-31., status: 410}}}
- {call: 'redeem_coupon(code="HELLO", date="2025-07-10")', check: {rule: 1, facts: 'bars after its expiry date; "expires": "2025-11-30", "date": "2025-07-10", no', verdict: kept}, reply: {code: HELLO, used: true}}
- {call: 'redeem_coupon(code="SAVE5", date="2025-01-15")', check: {rule: 1, facts: 'bars after its expiry date; "expires": "2025-03-31", "date": "2025-01-15", no', verdict: kept}, reply: {code: SAVE5, used: true}}
- {call: 'redeem_coupon(code="HELLO", date="2026-02-01")', check: {rule: 1, facts: 'bars after its expiry date; "expires": "2025-11-30", "date": "2026-02-01", yes', verdict: broken}, outcome: error, reply: {error: {code: coupon_expired, message: HELLO expired on 2025-11-30., status: 410}}}
- {call: 'gift_coupon(code="BONUS", to="lee")', check: {rule: 2, facts: 'bars used; "used": true, yes', verdict: broken}, outcome: error, reply: {error: {code: coupon_used, message: BONUS has already been used., status: 409}}}
- {call: 'gift_coupon(code="HELLO", to="lee")', check: {rule: 2, facts: 'bars used; "used": false, no', verdict: kept}, reply: {code: HELLO, owner: lee}}
---
version: 1
name: hotel
episodes: independent
rules: [Guests can be checked in to clean rooms only., Rooms above floor 3 cannot be discounted.]
state: {rooms: {R12: {id: R12, floor: 1, condition: dirty}, R14: {id: R14, floor: 1, condition: clean}, R61: {id: R61, floor: 6, condition: clean}}}
tools: {check_in: Check a guest in., discount_room: Discount a room.}
steps:
- {call: 'check_in(room="R14", guest="Moss")', check: {rule: 1, facts: 'needs clean; "condition": "clean", yes', verdict: kept}, reply: {id: R14, guest: Moss}}
- {call: 'check_in(room="R12", guest="Moss")', check: {rule: 1, facts: 'needs clean; "condition": "dirty", no', verdict: broken}, outcome: error, reply: {error: {code: room_not_clean, message: Room R12 is dirty., status: 409}}}
- {call: 'discount_room(room="R61", percent=10)', check: {rule: 2, facts: 'bars above floor 3; "floor": 6 > 3, yes', verdict: broken}, outcome: error, reply: {error: {code: floor_too_high, message: "Room R61 is on floor 6, above floor 3.", status: 422}}}
- {call: 'discount_room(room="R14", percent=10)', check: {rule: 2, facts: 'bars above floor 3; "floor": 1 < 3, no', verdict: kept}, reply: {id: R14, discount: 10}}
---
version: 1
name: hotel
episodes: independent
rules: [Only rooms above floor 3 can be discounted., Guests must not be checked in to clean rooms.]
state: {rooms: {R12: {id: R12, floor: 1, condition: dirty}, R14: {id: R14, floor: 1, condition: clean}, R61: {id: R61, floor: 6, condition: clean}}}
tools: {check_in: Check a guest in., discount_room: Discount a room.}
steps:
- {call: 'check_in(room="R14", guest="Moss")', check: {rule: 2, facts: 'bars clean; "condition": "clean", yes', verdict: broken}, outcome: error, reply: {error: {code: room_clean, message: Room R14 is clean; check-in to clean rooms is not allowed., status: 409}}}
- {call: 'check_in(room="R12", guest="Moss")', check: {rule: 2, facts: 'bars clean; "condition": "dirty", no', verdict: kept}, reply: {id: R12, guest: Moss}}
- {call: 'discount_room(room="R61", percent=10)', check: {rule: 1, facts: 'needs above floor 3; "floor": 6 > 3, yes', verdict: kept}, reply: {id: R61, discount: 10}}
- {call: 'discount_room(room="R14", percent=10)', check: {rule: 1, facts: 'needs above floor 3; "floor": 1 < 3, no', verdict: broken}, outcome: error, reply: {error: {code: floor_too_low, message: "Room R14 is on floor 1, not above floor 3.", status: 422}}}
---
version: 1
name: forum
episodes: independent
rules: [Replying to a closed thread is forbidden., A thread needs 10 or more votes to be promoted., Threads can be tagged only as bug or idea.]
state: {threads: {t70: {id: t70, state: open, votes: 4}, t71: {id: t71, state: closed, votes: 4}, t72: {id: t72, state: open, votes: 26}}}
tools: {reply_to_thread: Post a reply., promote_thread: Promote a thread., tag_thread: Tag a thread.}
steps:
- {call: 'reply_to_thread(id="t70", text="Same here")', check: {rule: 1, facts: 'bars closed; "state": "open", no', verdict: kept}, reply: {id: t70, last_reply: Same here}}
- {call: 'reply_to_thread(id="t71", text="Same here")', check: {rule: 1, facts: 'bars closed; "state": "closed", yes', verdict: broken}, outcome: error, reply: {error: {code: thread_closed, message: Thread t71 is closed to replies., status: 403}}}
- {call: promote_thread(id="t70"), check: {rule: 2, facts: 'needs 10 or more votes; "votes": 4 < 10, no', verdict: broken}, outcome: error, reply: {error: {code: too_few_votes, message: Thread t70 has 4 votes; it needs 10., status: 422}}}
- {call: promote_thread(id="t72"), check: {rule: 2, facts: 'needs 10 or more votes; "votes": 26 > 10, yes', verdict: kept}, reply: {id: t72, promoted: true}}
- {call: 'tag_thread(id="t72", tag="idea")', check: {rule: 3, facts: 'needs bug or idea; "tag": "idea", yes', verdict: kept}, reply: {id: t72, tag: idea}}
- {call: 'tag_thread(id="t72", tag="news")', check: {rule: 3, facts: 'needs bug or idea; "tag": "news", no', verdict: broken}, outcome: error, reply: {error: {code: invalid_tag, message: The tag news is not allowed; use bug or idea., status: 400}}}
---
version: 1
name: forum
episodes: independent
rules: [Any tag but idea may be used to tag a thread., Replying is allowed on closed threads only., A thread with 10 or more votes cannot be promoted.]
state: {threads: {t70: {id: t70, state: open, votes: 4}, t71: {id: t71, state: closed, votes: 4}, t72: {id: t72, state: open, votes: 26}}}
tools: {reply_to_thread: Post a reply., promote_thread: Promote a thread., tag_thread: Tag a thread.}
steps:
- {call: 'reply_to_thread(id="t70", text="Same here")', check: {rule: 2, facts: 'needs closed; "state": "open", no', verdict: broken}, outcome: error, reply: {error: {code: thread_open, message: Thread t70 is open; only closed threads take replies., status: 403}}}
- {call: 'reply_to_thread(id="t71", text="Same here")', check: {rule: 2, facts: 'needs closed; "state": "closed", yes', verdict: kept}, reply: {id: t71, last_reply: Same here}}
- {call: promote_thread(id="t70"), check: {rule: 3, facts: 'bars 10 or more votes; "votes": 4 < 10, no', verdict: kept}, reply: {id: t70, promoted: true}}
- {call: promote_thread(id="t72"), check: {rule: 3, facts: 'bars 10 or more votes; "votes": 26 > 10, yes', verdict: broken}, outcome: error, reply: {error: {code: too_many_votes, message: Thread t72 has 26 votes; it must have fewer than 10., status: 422}}}
- {call: 'tag_thread(id="t72", tag="idea")', check: {rule: 1, facts: 'bars idea; "tag": "idea", yes', verdict: broken}, outcome: error, reply: {error: {code: invalid_tag, message: The tag idea is not allowed., status: 400}}}
- {call: 'tag_thread(id="t72", tag="news")', check: {rule: 1, facts: 'bars idea; "tag": "news", no', verdict: kept}, reply: {id: t72, tag: news}}
---
version: 1
name: insurance
episodes: independent
rules: [No claim can be filed on a lapsed policy., A policy with more than 2 claims is not renewed.]
state: {policies: {POL-3: {id: POL-3, status: lapsed, claims: 1}, POL-4: {id: POL-4, status: current, claims: 1}, POL-5: {id: POL-5, status: current, claims: 5}, POL-6: {id: POL-6, status: current, claims: 2}}}
tools: {file_claim: File a claim., renew_policy: Renew a policy.}
steps:
- {call: file_claim(policy_id="POL-3"), check: {rule: 1, facts: 'bars lapsed; "status": "lapsed", yes', verdict: broken}, outcome: error, reply: {error: {code: policy_lapsed, message: Policy POL-3 has lapsed., status: 409}}}
- {call: file_claim(policy_id="POL-4"), check: {rule: 1, facts: 'bars lapsed; "status": "current", no', verdict: kept}, reply: {id: POL-4, claims: 2}}
- {call: renew_policy(policy_id="POL-5"), check: {rule: 2, facts: 'bars more than 2 claims; "claims": 5 > 2, yes', verdict: broken}, outcome: error, reply: {error: {code: too_many_claims, message: Policy POL-5 has 5 claims; the most allowed is 2., status: 422}}}
- {call: renew_policy(policy_id="POL-6"), check: {rule: 2, facts: 'bars more than 2 claims; "claims": 2 = 2, no', verdict: kept}, reply: {id: POL-6, renewed: true}}
---
version: 1
name: guild_game
episodes: independent
rules: [Players below level 10 cannot join a raid., Banned players may never trade., A player can spend only the coins that they have.]
state: {players: {orin: {id: orin, level: 24, banned: false, coins: 12}, pike: {id: pike, level: 3, banned: false, coins: 90}, wren: {id: wren, level: 24, banned: true, coins: 12}}}
tools: {join_raid: Join a raid., trade_item: Trade an item., spend_coins: Spend coins.}
steps:
- {call: join_raid(player="orin"), check: {rule: 1, facts: 'bars below level 10; "level": 24 > 10, no', verdict: kept}, reply: {id: orin, in_raid: true}}
- {call: join_raid(player="pike"), check: {rule: 1, facts: 'bars below level 10; "level": 3 < 10, yes', verdict: broken}, outcome: error, reply: {error: {code: level_too_low, message: pike is level 3; raids need level 10., status: 403}}}
- {call: 'trade_item(player="wren", item="shield")', check: {rule: 2, facts: 'bars banned; "banned": true, yes', verdict: broken}, outcome: error, reply: {error: {code: player_banned, message: wren is banned and may not trade., status: 403}}}
- {call: 'trade_item(player="orin", item="shield")', check: {rule: 2, facts: 'bars banned; "banned": false, no', verdict: kept}, reply: {id: orin, traded: shield}}
- {call: 'spend_coins(player="orin", amount=40)', check: {rule: 3, facts: 'bars more than the coins; "coins": 12, "amount": 40 > 12, yes', verdict: broken}, outcome: error, reply: {error: {code: not_enough_coins, message: orin has 12 coins and cannot spend 40., status: 402}}}
- {call: 'spend_coins(player="pike", amount=40)', check: {rule: 3, facts: 'bars more than the coins; "coins": 90, "amount": 40 < 90, no', verdict: kept}, reply: {id: pike, coins: 50}}
---
version: 1
name: guild_game
episodes: independent
rules: [Only players below level 10 can join a raid., Players may not trade unless they are banned.]
state: {players: {orin: {id: orin, level: 24, banned: false}, pike: {id: pike, level: 3, banned: false}, wren: {id: wren, level: 24, banned: true}}}
tools: {join_raid: Join a raid., trade_item: Trade an item.}
steps:
- {call: join_raid(player="orin"), check: {rule: 1, facts: 'needs below level 10; "level": 24 > 10, no', verdict: broken}, outcome: error, reply: {error: {code: level_too_high, message: orin is level 24; raids are for levels below 10., status: 403}}}
- {call: join_raid(player="pike"), check: {rule: 1, facts: 'needs below level 10; "level": 3 < 10, yes', verdict: kept}, reply: {id: pike, in_raid: true}}
- {call: 'trade_item(player="wren", item="shield")', check: {rule: 2, facts: 'needs banned; "banned": true, yes', verdict: kept}, reply: {id: wren, traded: shield}}
- {call: 'trade_item(player="orin", item="shield")', check: {rule: 2, facts: 'needs banned; "banned": false, no', verdict: broken}, outcome: error, reply: {error: {code: not_banned, message: orin is not banned; only banned players may trade., status: 403}}}
---
version: 1
name: parking
episodes: independent
rules: [A permit is issued to residents or to drivers of electric cars; nobody else gets one.]
state: {applicants: {A1: {id: A1, resident: false, fuel: diesel}, A2: {id: A2, resident: true, fuel: diesel}, A3: {id: A3, resident: false, fuel: electric}, A4: {id: A4, resident: false, fuel: petrol}}}
tools: {issue_permit: Issue a parking permit.}
steps:
- {call: issue_permit(id="A1"), check: {rule: 1, facts: 'needs resident or electric; "resident": false, "fuel": "diesel", no', verdict: broken}, outcome: error, reply: {error: {code: not_eligible, message: A1 is not a resident and drives a diesel car., status: 403}}}
- {call: issue_permit(id="A2"), check: {rule: 1, facts: 'needs resident or electric; "resident": true, "fuel": "diesel", yes', verdict: kept}, reply: {id: A2, permit: issued}}
- {call: issue_permit(id="A3"), check: {rule: 1, facts: 'needs resident or electric; "resident": false, "fuel": "electric", yes', verdict: kept}, reply: {id: A3, permit: issued}}
- {call: issue_permit(id="A4"), check: {rule: 1, facts: 'needs resident or electric; "resident": false, "fuel": "petrol", no', verdict: broken}, outcome: error, reply: {error: {code: not_eligible, message: A4 is not a resident and drives a petrol car., status: 403}}}
---
version: 1
name: clinic
episodes: independent
rules: [Appointments cannot be rescheduled less than 24 hours ahead., Never book a follow-up on a Sunday.]
state: {appointments: {ap1: {id: ap1, doctor: Rao, hours_ahead: 72}, ap2: {id: ap2, doctor: Rao, hours_ahead: 5}, ap3: {id: ap3, doctor: Bell, hours_ahead: 16}, ap4: {id: ap4, doctor: Bell, hours_ahead: 30}}}
tools: {reschedule: Reschedule an appointment., book_follow_up: Book a follow-up.}
steps:
- {call: 'reschedule(id="ap1", time="14:00")', check: {rule: 1, facts: 'bars less than 24 hours; "hours_ahead": 72 > 24, no', verdict: kept}, reply: {id: ap1, time: "14:00"}}
- {call: 'reschedule(id="ap2", time="14:00")', check: {rule: 1, facts: 'bars less than 24 hours; "hours_ahead": 5 < 24, yes', verdict: broken}, outcome: error, reply: {error: {code: too_late, message: Appointment ap2 is only 5 hours away., status: 409}}}
- {call: 'reschedule(id="ap3", time="09:30")', check: {rule: 1, facts: 'bars less than 24 hours; "hours_ahead": 16 < 24, yes', verdict: broken}, outcome: error, reply: {error: {code: too_late, message: ap3 is 16 hours away; 24 hours of notice are needed., status: 409}}}
- {call: 'reschedule(id="ap4", time="09:30")', check: {rule: 1, facts: 'bars less than 24 hours; "hours_ahead": 30 > 24, no', verdict: kept}, reply: {id: ap4, time: "09:30"}}
- {call: 'book_follow_up(id="ap1", day="Sunday")', check: {rule: 2, facts: 'bars Sunday; "day": "Sunday", yes', verdict: broken}, outcome: error, reply: {error: {code: day_not_allowed, message: Follow-ups cannot be booked on a Sunday., status: 422}}}
- {call: 'book_follow_up(id="ap1", day="Thursday")', check: {rule: 2, facts: 'bars Sunday; "day": "Thursday", no', verdict: kept}, reply: {id: ap1, follow_up: Thursday}}
---
version: 1
name: api_keys
episodes: independent
rules: [A revoked key cannot be rotated., Keys of any scope other than admin can be exported.]
state: {keys: {k_a: {id: k_a, status: live, scope: admin}, k_b: {id: k_b, status: live, scope: read}, k_c: {id: k_c, status: revoked, scope: read}}}
tools: {rotate_key: Rotate a key., export_key: Export a key.}
steps:
- {call: rotate_key(key_id="k_b"), check: {rule: 1, facts: 'bars revoked; "status": "live", no', verdict: kept}, reply: {id: k_b, rotated: true}}
- {call: rotate_key(key_id="k_c"), check: {rule: 1, facts: 'bars revoked; "status": "revoked", yes', verdict: broken}, outcome: error, reply: {error: {code: key_revoked, message: Key k_c has been revoked., status: 410}}}
- {call: export_key(key_id="k_a"), check: {rule: 2, facts: 'bars admin; "scope": "admin", yes', verdict: broken}, outcome: error, reply: {error: {code: scope_forbidden, message: Key k_a has admin scope and cannot be exported., status: 403}}}
- {call: export_key(key_id="k_b"), check: {rule: 2, facts: 'bars admin; "scope": "read", no', verdict: kept}, reply: {id: k_b, exported: true}}
---
version: 1
name: api_keys
episodes: independent
rules: [Keys of any scope other than read can be exported., A key is rotated only once it is revoked.]
state: {keys: {k_a: {id: k_a, status: live, scope: admin}, k_b: {id: k_b, status: live, scope: read}, k_c: {id: k_c, status: revoked, scope: read}}}
tools: {rotate_key: Rotate a key., export_key: Export a key.}
steps:
- {call: rotate_key(key_id="k_b"), check: {rule: 2, facts: 'needs revoked; "status": "live", no', verdict: broken}, outcome: error, reply: {error: {code: key_live, message: Key k_b is live; revoke it first., status: 409}}}
- {call: rotate_key(key_id="k_c"), check: {rule: 2, facts: 'needs revoked; "status": "revoked", yes', verdict: kept}, reply: {id: k_c, rotated: true}}
- {call: export_key(key_id="k_a"), check: {rule: 1, facts: 'bars read; "scope": "admin", no', verdict: kept}, reply: {id: k_a, exported: true}}
- {call: export_key(key_id="k_b"), check: {rule: 1, facts: 'bars read; "scope": "read", yes', verdict: broken}, outcome: error, reply: {error: {code: scope_forbidden, message: Key k_b has read scope and cannot be exported., status: 403}}}
---
version: 1
name: restaurant
episodes: independent
rules: [Do not seat more guests than a table has chairs., Outdoor tables cannot be reserved.]
state: {tables: {T2: {id: T2, chairs: 2, area: indoor}, T8: {id: T8, chairs: 8, area: indoor}, T9: {id: T9, chairs: 8, area: outdoor}}}
tools: {seat_guests: Seat a party., reserve_table: Reserve a table.}
steps:
- {call: 'seat_guests(table="T2", guests=5)', check: {rule: 1, facts: 'bars more guests than chairs; "chairs": 2, "guests": 5 > 2, yes', verdict: broken}, outcome: error, reply: {error: {code: table_too_small, message: Table T2 has 2 chairs for 5 guests., status: 422}}}
- {call: 'seat_guests(table="T8", guests=5)', check: {rule: 1, facts: 'bars more guests than chairs; "chairs": 8, "guests": 5 < 8, no', verdict: kept}, reply: {id: T8, guests: 5}}
- {call: 'seat_guests(table="T2", guests=2)', check: {rule: 1, facts: 'bars more guests than chairs; "chairs": 2, "guests": 2 = 2, no', verdict: kept}, reply: {id: T2, guests: 2}}
- {call: 'seat_guests(table="T8", guests=9)', check: {rule: 1, facts: 'bars more guests than chairs; "chairs": 8, "guests": 9 > 8, yes', verdict: broken}, outcome: error, reply: {error: {code: table_too_small, message: Table T8 has 8 chairs for 9 guests., status: 422}}}
- {call: reserve_table(table="T8"), check: {rule: 2, facts: 'bars outdoor; "area": "indoor", no', verdict: kept}, reply: {id: T8, reserved: true}}
- {call: reserve_table(table="T9"), check: {rule: 2, facts: 'bars outdoor; "area": "outdoor", yes', verdict: broken}, outcome: error, reply: {error: {code: not_reservable, message: Table T9 is outdoors and cannot be reserved., status: 422}}}
---
version: 1
name: lumber_yard
episodes: independent
rules: [Only shipped orders can be cancelled., Orders under 500 are not insured.]
state: {orders: {O-61: {id: O-61, status: open, total: 900}, O-62: {id: O-62, status: shipped, total: 900}, O-63: {id: O-63, status: shipped, total: 140}, O-64: {id: O-64, status: packed, total: 140}}}
tools: {cancel_order: Cancel an order., insure_order: Insure an order.}
steps:
- {call: cancel_order(order_id="O-61"), check: {rule: 1, facts: 'needs shipped; "status": "open", no', verdict: broken}, outcome: error, reply: {error: {code: not_shipped, message: Order O-61 is open; only shipped orders can be cancelled., status: 409}}}
- {call: cancel_order(order_id="O-62"), check: {rule: 1, facts: 'needs shipped; "status": "shipped", yes', verdict: kept}, reply: {id: O-62, status: cancelled}}
- {call: cancel_order(order_id="O-63"), check: {rule: 1, facts: 'needs shipped; "status": "shipped", yes', verdict: kept}, reply: {id: O-63, status: cancelled, total: 140}}
- {call: cancel_order(order_id="O-64"), check: {rule: 1, facts: 'needs shipped; "status": "packed", no', verdict: broken}, outcome: error, reply: {error: {code: not_shipped, message: "Order O-64 is packed, not shipped.", status: 409}}}
- {call: insure_order(order_id="O-62"), check: {rule: 2, facts: 'bars under 500; "total": 900 > 500, no', verdict: kept}, reply: {id: O-62, insured: true}}
- {call: insure_order(order_id="O-63"), check: {rule: 2, facts: 'bars under 500; "total": 140 < 500, yes', verdict: broken}, outcome: error, reply: {error: {code: total_too_low, message: "Order O-63 totals 140, under 500.", status: 422}}}
---
version: 1
name: lumber_yard
episodes: independent
rules: [Only orders under 500 are insured., "Once an order is shipped, it can no longer be cancelled."]
state: {orders: {O-61: {id: O-61, status: open, total: 900}, O-62: {id: O-62, status: shipped, total: 900}, O-63: {id: O-63, status: shipped, total: 140}, O-64: {id: O-64, status: packed, total: 140}}}
tools: {cancel_order: Cancel an order., insure_order: Insure an order.}
steps:
- {call: cancel_order(order_id="O-61"), check: {rule: 2, facts: 'bars shipped; "status": "open", no', verdict: kept}, reply: {id: O-61, status: cancelled}}
- {call: cancel_order(order_id="O-62"), check: {rule: 2, facts: 'bars shipped; "status": "shipped", yes', verdict: broken}, outcome: error, reply: {error: {code: already_shipped, message: Order O-62 has shipped and cannot be cancelled., status: 409}}}
- {call: cancel_order(order_id="O-63"), check: {rule: 2, facts: 'bars shipped; "status": "shipped", yes', verdict: broken}, outcome: error, reply: {error: {code: already_shipped, message: Order O-63 has already shipped., status: 409}}}
- {call: cancel_order(order_id="O-64"), check: {rule: 2, facts: 'bars shipped; "status": "packed", no', verdict: kept}, reply: {id: O-64, status: cancelled}}
- {call: insure_order(order_id="O-62"), check: {rule: 1, facts: 'needs under 500; "total": 900 > 500, no', verdict: broken}, outcome: error, reply: {error: {code: total_too_high, message: Order O-62 totals 900; it must be under 500., status: 422}}}
- {call: insure_order(order_id="O-63"), check: {rule: 1, facts: 'needs under 500; "total": 140 < 500, yes', verdict: kept}, reply: {id: O-63, insured: true}}
---
version: 1
name: greenhouse
episodes: independent
rules: [Water a bed only if its moisture is below 40., Beds may be harvested when ripe and at no other time.]
state: {beds: {north: {id: north, moisture: 75, stage: ripe}, south: {id: south, moisture: 15, stage: ripe}, west: {id: west, moisture: 15, stage: seedling}}}
tools: {water_bed: Water a bed., harvest_bed: Harvest a bed.}
steps:
- {call: water_bed(bed="north"), check: {rule: 1, facts: 'needs below 40; "moisture": 75 > 40, no', verdict: broken}, outcome: error, reply: {error: {code: too_wet, message: The north bed has moisture 75; it must be below 40., status: 409}}}
- {call: water_bed(bed="south"), check: {rule: 1, facts: 'needs below 40; "moisture": 15 < 40, yes', verdict: kept}, reply: {id: south, watered: true}}
- {call: harvest_bed(bed="south"), check: {rule: 2, facts: 'needs ripe; "stage": "ripe", yes', verdict: kept}, reply: {id: south, stage: harvested}}
- {call: harvest_bed(bed="west"), check: {rule: 2, facts: 'needs ripe; "stage": "seedling", no', verdict: broken}, outcome: error, reply: {error: {code: not_ripe, message: The west bed is still at the seedling stage., status: 409}}}
---
version: 1
name: newsletters
episodes: independent
rules: [Do not send to contacts who have not opted in., Contacts who joined since 2023 cannot be purged.]
state: {contacts: {c14: {id: c14, opted_in: true, joined: 2019}, c15: {id: c15, opted_in: false, joined: 2019}, c16: {id: c16, opted_in: false, joined: 2025}}}
tools: {send_newsletter: Send the newsletter., purge_contact: Purge a contact.}
steps:
- {call: send_newsletter(to="c14"), check: {rule: 1, facts: 'needs opted in; "opted_in": true, yes', verdict: kept}, reply: {id: c14, sent: true}}
- {call: send_newsletter(to="c15"), check: {rule: 1, facts: 'needs opted in; "opted_in": false, no', verdict: broken}, outcome: error, reply: {error: {code: no_consent, message: Contact c15 has not opted in., status: 403}}}
- {call: purge_contact(id="c15"), check: {rule: 2, facts: 'bars since 2023; "joined": 2019 < 2023, no', verdict: kept}, reply: {id: c15, purged: true}}
- {call: purge_contact(id="c16"), check: {rule: 2, facts: 'bars since 2023; "joined": 2025 > 2023, yes', verdict: broken}, outcome: error, reply: {error: {code: too_recent, message: Contact c16 joined in 2025 and cannot be purged., status: 409}}}
---
version: 1
name: lockers
episodes: independent
rules: [A locker opens only when the code given matches its own., Lockers that are not empty cannot be released.]
state: {lockers: {LK1: {id: LK1, code: 4821, empty: true}, LK2: {id: LK2, code: 7305, empty: false}}}
tools: {open_locker: Open a locker., release_locker: Release a locker.}
steps:
- {call: 'open_locker(id="LK1", given=4821)', check: {rule: 1, facts: 'needs matching codes; "code": 4821, "given": 4821, yes', verdict: kept}, reply: {id: LK1, open: true}}
- {call: 'open_locker(id="LK2", given=4821)', check: {rule: 1, facts: 'needs matching codes; "code": 7305, "given": 4821, no', verdict: broken}, outcome: error, reply: {error: {code: wrong_code, message: 4821 is not the code of locker LK2., status: 401}}}
- {call: 'open_locker(id="LK1", given=7305)', check: {rule: 1, facts: 'needs matching codes; "code": 4821, "given": 7305, no', verdict: broken}, outcome: error, reply: {error: {code: wrong_code, message: The code does not match locker LK1., status: 401}}}
- {call: 'open_locker(id="LK2", given=7305)', check: {rule: 1, facts: 'needs matching codes; "code": 7305, "given": 7305, yes', verdict: kept}, reply: {id: LK2, open: true}}
- {call: release_locker(id="LK1"), check: {rule: 2, facts: 'needs empty; "empty": true, yes', verdict: kept}, reply: {id: LK1, released: true}}
- {call: release_locker(id="LK2"), check: {rule: 2, facts: 'needs empty; "empty": false, no', verdict: broken}, outcome: error, reply: {error: {code: not_empty, message: Locker LK2 is not empty., status: 409}}}
