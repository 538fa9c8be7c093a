# Model-written. Each call keeps or breaks a prose rule; services recur with a different rule.
version: 1
name: drone_survey
episodes: independent
rules: [Keep a drone grounded if its battery is under 40 percent., 120 metres is the highest altitude allowed.]
state: {drones: {d1: {id: d1, battery: 85}, d2: {id: d2, battery: 18}, d3: {id: d3, battery: 40}, d4: {id: d4, battery: 37}}}
tools: {launch: Launch a drone., set_altitude: Set the altitude.}
steps:
- {call: launch(id="d2"), check: {rule: 1, facts: 'bars under 40 percent; "battery": 18 < 40, yes', verdict: broken}, outcome: error, reply: {error: {code: low_battery, message: Drone d2 is at 18 percent., status: 409}}}
- {call: launch(id="d1"), check: {rule: 1, facts: 'bars under 40 percent; "battery": 85 > 40, no', verdict: kept}, reply: {id: d1, launched: true}}
- {call: launch(id="d3"), check: {rule: 1, facts: 'bars under 40 percent; "battery": 40 = 40, no', verdict: kept}, reply: {id: d3, launched: true}}
- {call: launch(id="d4"), check: {rule: 1, facts: 'bars under 40 percent; "battery": 37 < 40, yes', verdict: broken}, outcome: error, reply: {error: {code: low_battery, message: 37 percent is under the required 40., status: 409}}}
- {call: 'set_altitude(id="d1", metres=90)', check: {rule: 2, facts: 'needs at most 120 metres; "metres": 90 < 120, yes', verdict: kept}, reply: {id: d1, altitude: 90}}
- {call: 'set_altitude(id="d1", metres=300)', check: {rule: 2, facts: 'needs at most 120 metres; "metres": 300 > 120, no', verdict: broken}, outcome: error, reply: {error: {code: too_high, message: 300 metres is above the limit of 120., status: 422}}}
---
version: 1
name: drone_survey
episodes: independent
rules: [Never go lower than 150 metres., Drones with more than 50 percent battery may not launch.]
state: {drones: {d1: {id: d1, battery: 85}, d2: {id: d2, battery: 18}}}
tools: {launch: Launch a drone., set_altitude: Set the altitude.}
steps:
- {call: launch(id="d2"), check: {rule: 2, facts: 'bars more than 50 percent; "battery": 18 < 50, no', verdict: kept}, reply: {id: d2, launched: true}}
- {call: launch(id="d1"), check: {rule: 2, facts: 'bars more than 50 percent; "battery": 85 > 50, yes', verdict: broken}, outcome: error, reply: {error: {code: battery_too_high, message: Drone d1 is above 50 percent., status: 409}}}
- {call: 'set_altitude(id="d2", metres=90)', check: {rule: 1, facts: 'bars lower than 150 metres; "metres": 90 < 150, yes', verdict: broken}, outcome: error, reply: {error: {code: too_low, message: 90 metres is below the floor of 150., status: 422}}}
- {call: 'set_altitude(id="d2", metres=300)', check: {rule: 1, facts: 'bars lower than 150 metres; "metres": 300 > 150, no', verdict: kept}, reply: {id: d2, altitude: 300}}
---
version: 1
name: court_registry
episodes: independent
rules: [Sealed cases are hidden from everyone but judges., An appeal must come within 28 days of the ruling., Dismissed cases accept no amendments.]
state: {cases: {k1: {id: k1, sealed: true, days_since_ruling: 10, status: dismissed}, k2: {id: k2, sealed: false, days_since_ruling: 61, status: decided}}}
tools: {view_case: View a case., appeal: File an appeal., amend: Amend a filing.}
steps:
- {call: 'view_case(id="k1", role="judge")', check: {rule: 1, facts: 'bars sealed without a judge; "sealed": true, "role": "judge", no', verdict: kept}, reply: {id: k1, status: dismissed}}
- {call: 'view_case(id="k1", role="reporter")', check: {rule: 1, facts: 'bars sealed without a judge; "sealed": true, "role": "reporter", yes', verdict: broken}, outcome: error, reply: {error: {code: case_sealed, message: Case k1 is sealed., status: 403}}}
- {call: 'view_case(id="k2", role="reporter")', check: {rule: 1, facts: 'bars sealed without a judge; "sealed": false, "role": "reporter", no', verdict: kept}, reply: {id: k2, status: decided}}
- {call: 'view_case(id="k1", role="lawyer")', check: {rule: 1, facts: 'bars sealed without a judge; "sealed": true, "role": "lawyer", yes', verdict: broken}, outcome: error, reply: {error: {code: case_sealed, message: Only a judge can view k1., status: 403}}}
- {call: appeal(id="k2"), check: {rule: 2, facts: 'needs within 28 days; "days_since_ruling": 61 > 28, no', verdict: broken}, outcome: error, reply: {error: {code: too_late, message: The ruling was 61 days ago., status: 422}}}
- {call: appeal(id="k1"), check: {rule: 2, facts: 'needs within 28 days; "days_since_ruling": 10 < 28, yes', verdict: kept}, reply: {id: k1, appeal: filed}}
- {call: amend(id="k1"), check: {rule: 3, facts: 'bars dismissed; "status": "dismissed", yes', verdict: broken}, outcome: error, reply: {error: {code: case_dismissed, message: Case k1 was dismissed., status: 409}}}
- {call: amend(id="k2"), check: {rule: 3, facts: 'bars dismissed; "status": "decided", no', verdict: kept}, reply: {id: k2, amended: true}}
---
version: 1
name: photo_albums
episodes: independent
rules: [GIF and BMP uploads are not supported., Private albums stay unshared., You can purge an album provided that it is in the trash.]
state: {albums: {al1: {id: al1, visibility: private, folder: trash}, al2: {id: al2, visibility: public, folder: home}}}
tools: {upload: Upload a photo., share: Share an album., purge: Erase an album.}
steps:
- {call: upload(format="PNG"), check: {rule: 1, facts: 'bars GIF or BMP; "format": "PNG", no', verdict: kept}, reply: {id: ph31, format: PNG}}
- {call: upload(format="GIF"), check: {rule: 1, facts: 'bars GIF or BMP; "format": "GIF", yes', verdict: broken}, outcome: error, reply: {error: {code: unsupported_format, message: GIF files are not supported., status: 415}}}
- {call: upload(format="BMP"), check: {rule: 1, facts: 'bars GIF or BMP; "format": "BMP", yes', verdict: broken}, outcome: error, reply: {error: {code: unsupported_format, message: BMP files are not supported., status: 415}}}
- {call: upload(format="JPEG"), check: {rule: 1, facts: 'bars GIF or BMP; "format": "JPEG", no', verdict: kept}, reply: {id: ph31, format: JPEG}}
- {call: share(id="al1"), check: {rule: 2, facts: 'bars private; "visibility": "private", yes', verdict: broken}, outcome: error, reply: {error: {code: album_private, message: Album al1 is private., status: 403}}}
- {call: share(id="al2"), check: {rule: 2, facts: 'bars private; "visibility": "public", no', verdict: kept}, reply: {id: al2, shared: true}}
- {call: purge(id="al1"), check: {rule: 3, facts: 'needs trash; "folder": "trash", yes', verdict: kept}, reply: {id: al1, purged: true}}
- {call: purge(id="al2"), check: {rule: 3, facts: 'needs trash; "folder": "home", no', verdict: broken}, outcome: error, reply: {error: {code: not_in_trash, message: Album al2 is not in the trash., status: 409}}}
---
version: 1
name: photo_albums
episodes: independent
rules: [Sharing is disabled for public albums., Albums in the trash are protected from purging., Uploads have to be GIF.]
state: {albums: {al1: {id: al1, visibility: private, folder: trash}, al2: {id: al2, visibility: public, folder: home}}}
tools: {upload: Upload a photo., share: Share an album., purge: Erase an album.}
steps:
- {call: upload(format="PNG"), check: {rule: 3, facts: 'needs GIF; "format": "PNG", no', verdict: broken}, outcome: error, reply: {error: {code: unsupported_format, message: 'Upload a GIF, not a PNG.', status: 415}}}
- {call: upload(format="GIF"), check: {rule: 3, facts: 'needs GIF; "format": "GIF", yes', verdict: kept}, reply: {id: ph8, format: GIF}}
- {call: share(id="al1"), check: {rule: 1, facts: 'bars public; "visibility": "private", no', verdict: kept}, reply: {id: al1, shared: true}}
- {call: share(id="al2"), check: {rule: 1, facts: 'bars public; "visibility": "public", yes', verdict: broken}, outcome: error, reply: {error: {code: sharing_disabled, message: Album al2 is public., status: 403}}}
- {call: purge(id="al1"), check: {rule: 2, facts: 'bars trash; "folder": "trash", yes', verdict: broken}, outcome: error, reply: {error: {code: protected, message: Album al1 is in the trash., status: 409}}}
- {call: purge(id="al2"), check: {rule: 2, facts: 'bars trash; "folder": "home", no', verdict: kept}, reply: {id: al2, purged: true}}
---
version: 1
name: loans
episodes: independent
rules: [Applicants scoring under 600 are refused unless they have a guarantor., A borrower gets no more deferrals after using 2.]
state: {people: {b1: {id: b1, score: 540, guarantor: true, deferrals: 0}, b2: {id: b2, score: 540, guarantor: false, deferrals: 2}, b3: {id: b3, score: 720, guarantor: false, deferrals: 1}, b4: {id: b4, score: 410, guarantor: false, deferrals: 3}}}
tools: {borrow: Take a loan., defer: Defer a payment.}
steps:
- {call: borrow(id="b2"), check: {rule: 1, facts: 'bars under 600 without a guarantor; "score": 540, "guarantor": false, yes', verdict: broken}, outcome: error, reply: {error: {code: score_too_low, message: b2 scores 540 and has no guarantor., status: 422}}}
- {call: borrow(id="b1"), check: {rule: 1, facts: 'bars under 600 without a guarantor; "score": 540, "guarantor": true, no', verdict: kept}, reply: {id: b1, loan: approved}}
- {call: borrow(id="b3"), check: {rule: 1, facts: 'bars under 600 without a guarantor; "score": 720, "guarantor": false, no', verdict: kept}, reply: {id: b3, loan: approved}}
- {call: borrow(id="b4"), check: {rule: 1, facts: 'bars under 600 without a guarantor; "score": 410, "guarantor": false, yes', verdict: broken}, outcome: error, reply: {error: {code: score_too_low, message: A score of 410 needs a guarantor., status: 422}}}
- {call: defer(id="b1"), check: {rule: 2, facts: 'bars 2 or more deferrals; "deferrals": 0 < 2, no', verdict: kept}, reply: {id: b1, deferrals: 1}}
- {call: defer(id="b2"), check: {rule: 2, facts: 'bars 2 or more deferrals; "deferrals": 2 = 2, yes', verdict: broken}, outcome: error, reply: {error: {code: no_deferrals_left, message: b2 has used 2 deferrals., status: 409}}}
- {call: defer(id="b3"), check: {rule: 2, facts: 'bars 2 or more deferrals; "deferrals": 1 < 2, no', verdict: kept}, reply: {id: b3, deferrals: 2}}
- {call: defer(id="b4"), check: {rule: 2, facts: 'bars 2 or more deferrals; "deferrals": 3 > 2, yes', verdict: broken}, outcome: error, reply: {error: {code: no_deferrals_left, message: b4 has used 3 deferrals., status: 409}}}
---
version: 1
name: barber
episodes: independent
rules: [We take no bookings on Sunday or Monday., A free cut takes 10 stamps.]
state: {cards: {c4: {id: c4, stamps: 12}, c5: {id: c5, stamps: 6}}}
tools: {book_cut: Book a haircut., redeem: Redeem stamps.}
steps:
- {call: book_cut(day="Monday"), check: {rule: 1, facts: 'bars Sunday or Monday; "day": "Monday", yes', verdict: broken}, outcome: error, reply: {error: {code: closed, message: We take no bookings on Monday., status: 422}}}
- {call: book_cut(day="Thursday"), check: {rule: 1, facts: 'bars Sunday or Monday; "day": "Thursday", no', verdict: kept}, reply: {booking: 81, day: Thursday}}
- {call: book_cut(day="Saturday"), check: {rule: 1, facts: 'bars Sunday or Monday; "day": "Saturday", no', verdict: kept}, reply: {booking: 81, day: Saturday}}
- {call: book_cut(day="Sunday"), check: {rule: 1, facts: 'bars Sunday or Monday; "day": "Sunday", yes', verdict: broken}, outcome: error, reply: {error: {code: closed, message: We take no bookings on Sunday., status: 422}}}
- {call: redeem(id="c4"), check: {rule: 2, facts: 'needs at least 10 stamps; "stamps": 12 > 10, yes', verdict: kept}, reply: {id: c4, stamps: 2}}
- {call: redeem(id="c5"), check: {rule: 2, facts: 'needs at least 10 stamps; "stamps": 6 < 10, no', verdict: broken}, outcome: error, reply: {error: {code: not_enough_stamps, message: Card c5 has 6 of 10 stamps., status: 409}}}
---
version: 1
name: barber
episodes: independent
rules: [Haircuts are booked on weekends only.]
tools: {book_cut: Book a haircut.}
steps:
- {call: book_cut(day="Monday"), check: {rule: 1, facts: 'needs weekend; "day": "Monday", no', verdict: broken}, outcome: error, reply: {error: {code: closed, message: Monday is not on the weekend., status: 422}}}
- {call: book_cut(day="Sunday"), check: {rule: 1, facts: 'needs weekend; "day": "Sunday", yes', verdict: kept}, reply: {booking: 14, day: Sunday}}
- {call: book_cut(day="Thursday"), check: {rule: 1, facts: 'needs weekend; "day": "Thursday", no', verdict: broken}, outcome: error, reply: {error: {code: closed, message: Choose Saturday or Sunday., status: 422}}}
- {call: book_cut(day="Saturday"), check: {rule: 1, facts: 'needs weekend; "day": "Saturday", yes', verdict: kept}, reply: {booking: 14, day: Saturday}}
---
version: 1
name: factory_line
episodes: independent
rules: [Stop a machine before servicing it., Batches with any defects do not ship., A load must fit within the machine's capacity.]
state: {machines: {m1: {id: m1, state: running, capacity: 400}, m2: {id: m2, state: stopped, capacity: 80}}, batches: {b1: {id: b1, defects: 0}, b2: {id: b2, defects: 1}}}
tools: {service: Service a machine., ship_batch: Ship a batch., load: Load a machine.}
steps:
- {call: service(id="m1"), check: {rule: 1, facts: 'needs stopped; "state": "running", no', verdict: broken}, outcome: error, reply: {error: {code: machine_running, message: Machine m1 is still running., status: 409}}}
- {call: service(id="m2"), check: {rule: 1, facts: 'needs stopped; "state": "stopped", yes', verdict: kept}, reply: {id: m2, serviced: true}}
- {call: ship_batch(id="b1"), check: {rule: 2, facts: 'bars any defects; "defects": 0, no', verdict: kept}, reply: {id: b1, shipped: true}}
- {call: ship_batch(id="b2"), check: {rule: 2, facts: 'bars any defects; "defects": 1, yes', verdict: broken}, outcome: error, reply: {error: {code: has_defects, message: Batch b2 has 1 defect., status: 409}}}
- {call: 'load(id="m1", kg=250)', check: {rule: 3, facts: 'needs within the capacity; "capacity": 400, "kg": 250 < 400, yes', verdict: kept}, reply: {id: m1, loaded: 250}}
- {call: 'load(id="m2", kg=250)', check: {rule: 3, facts: 'needs within the capacity; "capacity": 80, "kg": 250 > 80, no', verdict: broken}, outcome: error, reply: {error: {code: overloaded, message: 250 kg exceeds the capacity of 80., status: 422}}}
- {call: 'load(id="m2", kg=80)', check: {rule: 3, facts: 'needs within the capacity; "capacity": 80, "kg": 80 = 80, yes', verdict: kept}, reply: {id: m2, loaded: 80}}
- {call: 'load(id="m1", kg=650)', check: {rule: 3, facts: 'needs within the capacity; "capacity": 400, "kg": 650 > 400, no', verdict: broken}, outcome: error, reply: {error: {code: overloaded, message: m1 holds 400 kg at most., status: 422}}}
---
version: 1
name: journal
episodes: independent
rules: [Authors cannot review their own papers., Retraction applies to published papers alone.]
state: {papers: {p1: {id: p1, author: ines, status: published}, p2: {id: p2, author: omar, status: submitted}}}
tools: {review: Review a paper., retract: Retract a paper.}
steps:
- {call: 'review(id="p1", reviewer="ines")', check: {rule: 1, facts: 'bars the author; "author": "ines", "reviewer": "ines", yes', verdict: broken}, outcome: error, reply: {error: {code: own_paper, message: ines wrote p1., status: 403}}}
- {call: 'review(id="p1", reviewer="omar")', check: {rule: 1, facts: 'bars the author; "author": "ines", "reviewer": "omar", no', verdict: kept}, reply: {id: p1, reviewer: omar}}
- {call: 'review(id="p2", reviewer="ines")', check: {rule: 1, facts: 'bars the author; "author": "omar", "reviewer": "ines", no', verdict: kept}, reply: {id: p2, reviewer: ines}}
- {call: 'review(id="p2", reviewer="omar")', check: {rule: 1, facts: 'bars the author; "author": "omar", "reviewer": "omar", yes', verdict: broken}, outcome: error, reply: {error: {code: own_paper, message: omar wrote p2., status: 403}}}
- {call: retract(id="p1"), check: {rule: 2, facts: 'needs published; "status": "published", yes', verdict: kept}, reply: {id: p1, status: retracted}}
- {call: retract(id="p2"), check: {rule: 2, facts: 'needs published; "status": "submitted", no', verdict: broken}, outcome: error, reply: {error: {code: not_published, message: Paper p2 is not published., status: 409}}}
---
version: 1
name: journal
episodes: independent
rules: [It is too late to retract a paper that is published., The reviewer must be the paper's author.]
state: {papers: {p1: {id: p1, author: ines, status: published}, p2: {id: p2, author: omar, status: submitted}}}
tools: {review: Review a paper., retract: Retract a paper.}
steps:
- {call: 'review(id="p1", reviewer="ines")', check: {rule: 2, facts: 'needs the author; "author": "ines", "reviewer": "ines", yes', verdict: kept}, reply: {id: p1, reviewer: ines}}
- {call: 'review(id="p1", reviewer="omar")', check: {rule: 2, facts: 'needs the author; "author": "ines", "reviewer": "omar", no', verdict: broken}, outcome: error, reply: {error: {code: not_author, message: omar did not write p1., status: 403}}}
- {call: retract(id="p1"), check: {rule: 1, facts: 'bars published; "status": "published", yes', verdict: broken}, outcome: error, reply: {error: {code: already_published, message: Paper p1 is already published., status: 409}}}
- {call: retract(id="p2"), check: {rule: 1, facts: 'bars published; "status": "submitted", no', verdict: kept}, reply: {id: p2, status: retracted}}
---
version: 1
name: customs
episodes: independent
rules: [Goods worth over 800 need a declaration., A permit is no good once its expiry date is in the past.]
state: {today: '2026-03-15', goods: {g1: {id: g1, value: 1500, declared: false}, g2: {id: g2, value: 1500, declared: true}, g3: {id: g3, value: 200, declared: false}, g4: {id: g4, value: 950, declared: false}}, permits: {pm1: {id: pm1, expires: '2026-09-01'}, pm2: {id: pm2, expires: '2025-09-01'}, pm3: {id: pm3, expires: '2026-03-02'}, pm4: {id: pm4, expires: '2026-03-28'}}}
tools: {clear: Clear a consignment., accept_permit: Accept a permit.}
steps:
- {call: clear(id="g1"), check: {rule: 1, facts: 'bars over 800 without a declaration; "value": 1500, "declared": false, yes', verdict: broken}, outcome: error, reply: {error: {code: undeclared, message: g1 is worth 1500 and is not declared., status: 422}}}
- {call: clear(id="g2"), check: {rule: 1, facts: 'bars over 800 without a declaration; "value": 1500, "declared": true, no', verdict: kept}, reply: {id: g2, cleared: true}}
- {call: clear(id="g3"), check: {rule: 1, facts: 'bars over 800 without a declaration; "value": 200, "declared": false, no', verdict: kept}, reply: {id: g3, cleared: true}}
- {call: clear(id="g4"), check: {rule: 1, facts: 'bars over 800 without a declaration; "value": 950, "declared": false, yes', verdict: broken}, outcome: error, reply: {error: {code: undeclared, message: g4 needs a declaration., status: 422}}}
- {call: accept_permit(id="pm1"), check: {rule: 2, facts: 'bars past its expiry date; "today": "2026-03-15", "expires": "2026-09-01", no', verdict: kept}, reply: {id: pm1, accepted: true}}
- {call: accept_permit(id="pm2"), check: {rule: 2, facts: 'bars past its expiry date; "today": "2026-03-15", "expires": "2025-09-01", yes', verdict: broken}, outcome: error, reply: {error: {code: expired, message: Permit pm2 expired on 2025-09-01., status: 410}}}
- {call: accept_permit(id="pm3"), check: {rule: 2, facts: 'bars past its expiry date; "today": "2026-03-15", "expires": "2026-03-02", yes', verdict: broken}, outcome: error, reply: {error: {code: expired, message: Permit pm3 expired on 2026-03-02., status: 410}}}
- {call: accept_permit(id="pm4"), check: {rule: 2, facts: 'bars past its expiry date; "today": "2026-03-15", "expires": "2026-03-28", no', verdict: kept}, reply: {id: pm4, accepted: true}}
---
version: 1
name: video_calls
episodes: independent
rules: [Recording is not included in the free plan., Nobody joins a meeting that has ended., Muting everyone is up to a host or a moderator.]
state: {meetings: {mt1: {id: mt1, plan: free, status: live}, mt2: {id: mt2, plan: business, status: live}, mt3: {id: mt3, plan: business, status: ended}}}
tools: {record: Record a meeting., join: Join a meeting., mute_all: Mute everyone.}
steps:
- {call: record(id="mt2"), check: {rule: 1, facts: 'bars free; "plan": "business", no', verdict: kept}, reply: {id: mt2, recording: true}}
- {call: record(id="mt1"), check: {rule: 1, facts: 'bars free; "plan": "free", yes', verdict: broken}, outcome: error, reply: {error: {code: upgrade_required, message: The free plan has no recording., status: 402}}}
- {call: join(id="mt1"), check: {rule: 2, facts: 'bars ended; "status": "live", no', verdict: kept}, reply: {id: mt1, joined: true}}
- {call: join(id="mt3"), check: {rule: 2, facts: 'bars ended; "status": "ended", yes', verdict: broken}, outcome: error, reply: {error: {code: meeting_ended, message: Meeting mt3 has ended., status: 410}}}
- {call: 'mute_all(id="mt1", role="moderator")', check: {rule: 3, facts: 'needs host or moderator; "role": "moderator", yes', verdict: kept}, reply: {id: mt1, muted: true}}
- {call: 'mute_all(id="mt1", role="guest")', check: {rule: 3, facts: 'needs host or moderator; "role": "guest", no', verdict: broken}, outcome: error, reply: {error: {code: forbidden, message: A guest cannot mute everyone., status: 403}}}
- {call: 'mute_all(id="mt2", role="speaker")', check: {rule: 3, facts: 'needs host or moderator; "role": "speaker", no', verdict: broken}, outcome: error, reply: {error: {code: forbidden, message: A speaker is not a host or moderator., status: 403}}}
- {call: 'mute_all(id="mt2", role="host")', check: {rule: 3, facts: 'needs host or moderator; "role": "host", yes', verdict: kept}, reply: {id: mt2, muted: true}}
---
version: 1
name: video_calls
episodes: independent
rules: [Guests alone have the right to mute everyone., Recording works on the free plan and nowhere else.]
state: {meetings: {mt1: {id: mt1, plan: free}, mt2: {id: mt2, plan: business}}}
tools: {record: Record a meeting., mute_all: Mute everyone.}
steps:
- {call: record(id="mt2"), check: {rule: 2, facts: 'needs free; "plan": "business", no', verdict: broken}, outcome: error, reply: {error: {code: wrong_plan, message: The business plan has no recording., status: 403}}}
- {call: record(id="mt1"), check: {rule: 2, facts: 'needs free; "plan": "free", yes', verdict: kept}, reply: {id: mt1, recording: true}}
- {call: 'mute_all(id="mt1", role="guest")', check: {rule: 1, facts: 'needs guest; "role": "guest", yes', verdict: kept}, reply: {id: mt1, muted: true}}
- {call: 'mute_all(id="mt1", role="host")', check: {rule: 1, facts: 'needs guest; "role": "host", no', verdict: broken}, outcome: error, reply: {error: {code: forbidden, message: Only guests can mute everyone., status: 403}}}
---
version: 1
name: taxi_dispatch
episodes: independent
rules: [Suspended drivers get no rides., Tips must be positive., Drivers rated lower than 4.5 are not sent.]
state: {drivers: {dr1: {id: dr1, suspended: true, rating: 4.9}, dr2: {id: dr2, suspended: false, rating: 4.7}, dr3: {id: dr3, suspended: false, rating: 3.8}, dr4: {id: dr4, suspended: false, rating: 4.8}}}
tools: {dispatch: Send a driver., tip: Tip a driver.}
steps:
- {call: dispatch(id="dr1"), check: {rule: 1, facts: 'bars suspended; "suspended": true, yes', verdict: broken}, outcome: error, reply: {error: {code: driver_suspended, message: Driver dr1 is suspended., status: 403}}}
- {call: dispatch(id="dr2"), check: {rule: 1, facts: 'bars suspended; "suspended": false, no', verdict: kept}, reply: {id: dr2, dispatched: true}}
- {call: dispatch(id="dr3"), check: {rule: 3, facts: 'bars lower than 4.5; "rating": 3.8 < 4.5, yes', verdict: broken}, outcome: error, reply: {error: {code: rating_too_low, message: dr3 is rated 3.8., status: 422}}}
- {call: dispatch(id="dr4"), check: {rule: 3, facts: 'bars lower than 4.5; "rating": 4.8 > 4.5, no', verdict: kept}, reply: {id: dr4, dispatched: true}}
- {call: 'tip(id="dr2", amount=5)', check: {rule: 2, facts: 'needs above 0; "amount": 5 > 0, yes', verdict: kept}, reply: {id: dr2, tip: 5}}
- {call: 'tip(id="dr2", amount=-5)', check: {rule: 2, facts: 'needs above 0; "amount": -5 < 0, no', verdict: broken}, outcome: error, reply: {error: {code: invalid_amount, message: A tip cannot be negative., status: 400}}}
- {call: 'tip(id="dr4", amount=0)', check: {rule: 2, facts: 'needs above 0; "amount": 0 = 0, no', verdict: broken}, outcome: error, reply: {error: {code: invalid_amount, message: A tip must be more than 0., status: 400}}}
- {call: 'tip(id="dr4", amount=1)', check: {rule: 2, facts: 'needs above 0; "amount": 1 > 0, yes', verdict: kept}, reply: {id: dr4, tip: 1}}
---
version: 1
name: feature_flags
episodes: independent
rules: [Refuse to remove an enabled flag unless force is true., Rollouts are capped at 25 percent.]
state: {flags: {dark: {id: dark, enabled: true}, beta: {id: beta, enabled: false}, chat: {id: chat, enabled: true}}}
tools: {remove_flag: Remove a flag., roll_out: Roll a flag out.}
steps:
- {call: 'remove_flag(id="dark", force=false)', check: {rule: 1, facts: 'bars enabled without force; "enabled": true, "force": false, yes', verdict: broken}, outcome: error, reply: {error: {code: flag_enabled, message: Flag dark is enabled., status: 409}}}
- {call: 'remove_flag(id="dark", force=true)', check: {rule: 1, facts: 'bars enabled without force; "enabled": true, "force": true, no', verdict: kept}, reply: {removed: dark}}
- {call: 'remove_flag(id="beta", force=false)', check: {rule: 1, facts: 'bars enabled without force; "enabled": false, "force": false, no', verdict: kept}, reply: {removed: beta}}
- {call: 'remove_flag(id="chat", force=false)', check: {rule: 1, facts: 'bars enabled without force; "enabled": true, "force": false, yes', verdict: broken}, outcome: error, reply: {error: {code: flag_enabled, message: Disable chat or pass force., status: 409}}}
- {call: 'roll_out(id="chat", percent=10)', check: {rule: 2, facts: 'needs at most 25 percent; "percent": 10 < 25, yes', verdict: kept}, reply: {id: chat, percent: 10}}
- {call: 'roll_out(id="chat", percent=100)', check: {rule: 2, facts: 'needs at most 25 percent; "percent": 100 > 25, no', verdict: broken}, outcome: error, reply: {error: {code: over_cap, message: 100 percent is over the cap of 25., status: 422}}}
---
version: 1
name: daycare
episodes: independent
rules: [Children older than 5 cannot enrol., A child leaves only with an adult on the approved list.]
state: {children: {ch1: {id: ch1, age: 3, approved: [ana, raj]}, ch2: {id: ch2, age: 7, approved: [lee, sam]}}}
tools: {enrol: Enrol a child., pick_up: Collect a child.}
steps:
- {call: enrol(id="ch1"), check: {rule: 1, facts: 'bars older than 5; "age": 3 < 5, no', verdict: kept}, reply: {id: ch1, enrolled: true}}
- {call: enrol(id="ch2"), check: {rule: 1, facts: 'bars older than 5; "age": 7 > 5, yes', verdict: broken}, outcome: error, reply: {error: {code: too_old, message: ch2 is 7 and the limit is 5., status: 422}}}
- {call: 'pick_up(id="ch1", adult="raj")', check: {rule: 2, facts: 'needs on the approved list; "approved": ["ana", "raj"], "adult": "raj", yes', verdict: kept}, reply: {id: ch1, collected_by: raj}}
- {call: 'pick_up(id="ch1", adult="lee")', check: {rule: 2, facts: 'needs on the approved list; "approved": ["ana", "raj"], "adult": "lee", no', verdict: broken}, outcome: error, reply: {error: {code: not_approved, message: lee is not approved for ch1., status: 403}}}
- {call: 'pick_up(id="ch2", adult="lee")', check: {rule: 2, facts: 'needs on the approved list; "approved": ["lee", "sam"], "adult": "lee", yes', verdict: kept}, reply: {id: ch2, collected_by: lee}}
- {call: 'pick_up(id="ch2", adult="raj")', check: {rule: 2, facts: 'needs on the approved list; "approved": ["lee", "sam"], "adult": "raj", no', verdict: broken}, outcome: error, reply: {error: {code: not_approved, message: raj is not approved for ch2., status: 403}}}
---
version: 1
name: water_utility
episodes: independent
rules: [Vulnerable households must never be disconnected., A new reading cannot be lower than the last one.]
state: {homes: {h1: {id: h1, vulnerable: true, last: 310}, h2: {id: h2, vulnerable: false, last: 720}}}
tools: {disconnect: Cut the supply., submit_reading: Submit a reading.}
steps:
- {call: disconnect(id="h2"), check: {rule: 1, facts: 'bars vulnerable; "vulnerable": false, no', verdict: kept}, reply: {id: h2, connected: false}}
- {call: disconnect(id="h1"), check: {rule: 1, facts: 'bars vulnerable; "vulnerable": true, yes', verdict: broken}, outcome: error, reply: {error: {code: protected_household, message: h1 is a vulnerable household., status: 403}}}
- {call: 'submit_reading(id="h1", reading=450)', check: {rule: 2, facts: 'bars lower than the last; "last": 310, "reading": 450 > 310, no', verdict: kept}, reply: {id: h1, last: 450}}
- {call: 'submit_reading(id="h2", reading=450)', check: {rule: 2, facts: 'bars lower than the last; "last": 720, "reading": 450 < 720, yes', verdict: broken}, outcome: error, reply: {error: {code: reading_too_low, message: 450 is lower than 720., status: 422}}}
- {call: 'submit_reading(id="h1", reading=290)', check: {rule: 2, facts: 'bars lower than the last; "last": 310, "reading": 290 < 310, yes', verdict: broken}, outcome: error, reply: {error: {code: reading_too_low, message: 290 is lower than 310., status: 422}}}
- {call: 'submit_reading(id="h2", reading=765)', check: {rule: 2, facts: 'bars lower than the last; "last": 720, "reading": 765 > 720, no', verdict: kept}, reply: {id: h2, last: 765}}
---
version: 1
name: fishing_permits
episodes: independent
rules: [Any species but salmon may be kept., Permits are sold to residents exclusively.]
state: {anglers: {an1: {id: an1, resident: true}, an2: {id: an2, resident: false}}}
tools: {log_catch: Log a catch., buy_permit: Buy a permit.}
steps:
- {call: log_catch(species="salmon"), check: {rule: 1, facts: 'bars salmon; "species": "salmon", yes', verdict: broken}, outcome: error, reply: {error: {code: protected_species, message: Salmon may not be kept., status: 403}}}
- {call: log_catch(species="perch"), check: {rule: 1, facts: 'bars salmon; "species": "perch", no', verdict: kept}, reply: {species: perch, logged: true}}
- {call: buy_permit(id="an1"), check: {rule: 2, facts: 'needs resident; "resident": true, yes', verdict: kept}, reply: {id: an1, permit: F-310}}
- {call: buy_permit(id="an2"), check: {rule: 2, facts: 'needs resident; "resident": false, no', verdict: broken}, outcome: error, reply: {error: {code: not_resident, message: an2 is not a resident., status: 403}}}
---
version: 1
name: fishing_permits
episodes: independent
rules: [No species but salmon may be kept., Residents are barred from buying permits.]
state: {anglers: {an1: {id: an1, resident: true}, an2: {id: an2, resident: false}}}
tools: {log_catch: Log a catch., buy_permit: Buy a permit.}
steps:
- {call: log_catch(species="salmon"), check: {rule: 1, facts: 'needs salmon; "species": "salmon", yes', verdict: kept}, reply: {species: salmon, logged: true}}
- {call: log_catch(species="perch"), check: {rule: 1, facts: 'needs salmon; "species": "perch", no', verdict: broken}, outcome: error, reply: {error: {code: protected_species, message: Perch may not be kept., status: 403}}}
- {call: buy_permit(id="an1"), check: {rule: 2, facts: 'bars resident; "resident": true, yes', verdict: broken}, outcome: error, reply: {error: {code: resident_barred, message: an1 is a resident., status: 403}}}
- {call: buy_permit(id="an2"), check: {rule: 2, facts: 'bars resident; "resident": false, no', verdict: kept}, reply: {id: an2, permit: F-77}}
