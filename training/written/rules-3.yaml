# Model-written. Each call keeps or breaks a prose rule; services recur with a different rule.
version: 1
name: tool_rental
episodes: independent
rules: [Tools under repair are not for rent., A rental may be extended by at most 7 days.]
state: {items: {t1: {id: t1, status: repair}, t2: {id: t2, status: ready}}}
tools: {rent: Rent a tool., extend: Extend a rental.}
steps:
- {call: rent(id="t1"), check: {rule: 1, facts: 'bars repair; "status": "repair", yes', verdict: broken}, outcome: error, reply: {error: {code: under_repair, message: Tool t1 is under repair., status: 409}}}
- {call: rent(id="t2"), check: {rule: 1, facts: 'bars repair; "status": "ready", no', verdict: kept}, reply: {id: t2, status: rented}}
- {call: 'extend(id="t2", days=7)', check: {rule: 2, facts: 'needs at most 7 days; "days": 7 = 7, yes', verdict: kept}, reply: {id: t2, extended_by: 7}}
- {call: 'extend(id="t2", days=12)', check: {rule: 2, facts: 'needs at most 7 days; "days": 12 > 7, no', verdict: broken}, outcome: error, reply: {error: {code: too_long, message: 12 days is over the limit of 7., status: 422}}}
- {call: 'extend(id="t2", days=3)', check: {rule: 2, facts: 'needs at most 7 days; "days": 3 < 7, yes', verdict: kept}, reply: {id: t2, extended_by: 3}}
- {call: 'extend(id="t2", days=8)', check: {rule: 2, facts: 'needs at most 7 days; "days": 8 > 7, no', verdict: broken}, outcome: error, reply: {error: {code: too_long, message: An extension is 7 days at most., status: 422}}}
---
version: 1
name: tool_rental
episodes: independent
rules: [Extensions shorter than 10 days are refused., Rent out only tools whose status is repair.]
state: {items: {t1: {id: t1, status: repair}, t2: {id: t2, status: ready}}}
tools: {rent: Rent a tool., extend: Extend a rental.}
steps:
- {call: rent(id="t1"), check: {rule: 2, facts: 'needs repair; "status": "repair", yes', verdict: kept}, reply: {id: t1, status: rented}}
- {call: rent(id="t2"), check: {rule: 2, facts: 'needs repair; "status": "ready", no', verdict: broken}, outcome: error, reply: {error: {code: wrong_status, message: 'Tool t2 is ready, not in repair.', status: 409}}}
- {call: 'extend(id="t1", days=7)', check: {rule: 1, facts: 'bars shorter than 10 days; "days": 7 < 10, yes', verdict: broken}, outcome: error, reply: {error: {code: too_short, message: 7 days is under the minimum of 10., status: 422}}}
- {call: 'extend(id="t1", days=12)', check: {rule: 1, facts: 'bars shorter than 10 days; "days": 12 > 10, no', verdict: kept}, reply: {id: t1, extended_by: 12}}
---
version: 1
name: payroll
episodes: independent
rules: [Approval is reserved for controllers., 'Once a run is paid, it can never be reopened.', No bonus may exceed 2000.]
state: {runs: {pr7: {id: pr7, status: paid}, pr8: {id: pr8, status: closed}}}
tools: {approve_run: Approve a pay run., reopen_run: Reopen a pay run., add_bonus: Add a bonus.}
steps:
- {call: 'approve_run(id="pr8", role="controller")', check: {rule: 1, facts: 'needs controller; "role": "controller", yes', verdict: kept}, reply: {id: pr8, status: approved}}
- {call: 'approve_run(id="pr8", role="clerk")', check: {rule: 1, facts: 'needs controller; "role": "clerk", no', verdict: broken}, outcome: error, reply: {error: {code: forbidden, message: A clerk cannot approve a pay run., status: 403}}}
- {call: reopen_run(id="pr8"), check: {rule: 2, facts: 'bars paid; "status": "closed", no', verdict: kept}, reply: {id: pr8, status: open}}
- {call: reopen_run(id="pr7"), check: {rule: 2, facts: 'bars paid; "status": "paid", yes', verdict: broken}, outcome: error, reply: {error: {code: already_paid, message: Run pr7 is paid and cannot be reopened., status: 409}}}
- {call: 'add_bonus(id="pr8", amount=3500)', check: {rule: 3, facts: 'bars over 2000; "amount": 3500 > 2000, yes', verdict: broken}, outcome: error, reply: {error: {code: bonus_too_large, message: 3500 exceeds the cap of 2000., status: 422}}}
- {call: 'add_bonus(id="pr8", amount=350)', check: {rule: 3, facts: 'bars over 2000; "amount": 350 < 2000, no', verdict: kept}, reply: {id: pr8, bonus: 350}}
---
version: 1
name: payroll
episodes: independent
rules: [Bonuses must be greater than 1000., Anyone except a controller can approve a run.]
tools: {approve_run: Approve a pay run., add_bonus: Add a bonus.}
steps:
- {call: 'approve_run(id="pr8", role="controller")', check: {rule: 2, facts: 'bars controller; "role": "controller", yes', verdict: broken}, outcome: error, reply: {error: {code: forbidden, message: Controllers cannot approve runs., status: 403}}}
- {call: 'approve_run(id="pr8", role="clerk")', check: {rule: 2, facts: 'bars controller; "role": "clerk", no', verdict: kept}, reply: {id: pr8, status: approved}}
- {call: 'add_bonus(id="pr8", amount=3500)', check: {rule: 1, facts: 'needs greater than 1000; "amount": 3500 > 1000, yes', verdict: kept}, reply: {id: pr8, bonus: 3500}}
- {call: 'add_bonus(id="pr8", amount=350)', check: {rule: 1, facts: 'needs greater than 1000; "amount": 350 < 1000, no', verdict: broken}, outcome: error, reply: {error: {code: bonus_too_small, message: 350 is not greater than 1000., status: 422}}}
---
version: 1
name: dns
episodes: independent
rules: [A zone has to be empty of records before it is deleted., 'The record type must be A, CNAME or TXT.', Do not transfer a domain unless it is unlocked.]
state: {zones: {z1: {id: z1, records: 0, locked: true}, z2: {id: z2, records: 6, locked: false}}}
tools: {delete_zone: Delete a zone., add_record: Add a record., transfer: Transfer a domain.}
steps:
- {call: delete_zone(id="z1"), check: {rule: 1, facts: 'needs no records; "records": 0, yes', verdict: kept}, reply: {id: z1, deleted: true}}
- {call: delete_zone(id="z2"), check: {rule: 1, facts: 'needs no records; "records": 6, no', verdict: broken}, outcome: error, reply: {error: {code: zone_not_empty, message: Zone z2 still has 6 records., status: 409}}}
- {call: 'add_record(id="z2", type="MX")', check: {rule: 2, facts: 'needs A, CNAME or TXT; "type": "MX", no', verdict: broken}, outcome: error, reply: {error: {code: bad_type, message: MX is not an allowed record type., status: 400}}}
- {call: 'add_record(id="z2", type="TXT")', check: {rule: 2, facts: 'needs A, CNAME or TXT; "type": "TXT", yes', verdict: kept}, reply: {id: z2, records: 7}}
- {call: 'add_record(id="z1", type="CNAME")', check: {rule: 2, facts: 'needs A, CNAME or TXT; "type": "CNAME", yes', verdict: kept}, reply: {id: z1, records: 1}}
- {call: 'add_record(id="z1", type="SRV")', check: {rule: 2, facts: 'needs A, CNAME or TXT; "type": "SRV", no', verdict: broken}, outcome: error, reply: {error: {code: bad_type, message: 'Use A, CNAME or TXT instead of SRV.', status: 400}}}
- {call: transfer(id="z1"), check: {rule: 3, facts: 'needs unlocked; "locked": true, no', verdict: broken}, outcome: error, reply: {error: {code: domain_locked, message: Unlock z1 before transferring it., status: 423}}}
- {call: transfer(id="z2"), check: {rule: 3, facts: 'needs unlocked; "locked": false, yes', verdict: kept}, reply: {id: z2, transfer: started}}
---
version: 1
name: swimming_pool
episodes: independent
rules: [Non-members cannot book a lane unless they hold a day pass., The sauna is for ages 16 and up.]
state: {swimmers: {s1: {id: s1, member: false, day_pass: true, age: 14}, s2: {id: s2, member: false, day_pass: false, age: 16}, s3: {id: s3, member: true, day_pass: false, age: 42}, s4: {id: s4, member: false, day_pass: false, age: 9}}}
tools: {book_lane: Book a lane., use_sauna: Enter the sauna.}
steps:
- {call: book_lane(id="s1"), check: {rule: 1, facts: 'needs member or day pass; "member": false, "day_pass": true, yes', verdict: kept}, reply: {id: s1, lane: 4}}
- {call: book_lane(id="s2"), check: {rule: 1, facts: 'needs member or day pass; "member": false, "day_pass": false, no', verdict: broken}, outcome: error, reply: {error: {code: pass_required, message: s2 is not a member and has no day pass., status: 403}}}
- {call: book_lane(id="s3"), check: {rule: 1, facts: 'needs member or day pass; "member": true, "day_pass": false, yes', verdict: kept}, reply: {id: s3, lane: 2}}
- {call: book_lane(id="s4"), check: {rule: 1, facts: 'needs member or day pass; "member": false, "day_pass": false, no', verdict: broken}, outcome: error, reply: {error: {code: pass_required, message: s4 needs a membership or a day pass., status: 403}}}
- {call: use_sauna(id="s1"), check: {rule: 2, facts: 'needs 16 and up; "age": 14 < 16, no', verdict: broken}, outcome: error, reply: {error: {code: too_young, message: s1 is 14 and the minimum age is 16., status: 403}}}
- {call: use_sauna(id="s2"), check: {rule: 2, facts: 'needs 16 and up; "age": 16 = 16, yes', verdict: kept}, reply: {id: s2, admitted: true}}
- {call: use_sauna(id="s3"), check: {rule: 2, facts: 'needs 16 and up; "age": 42 > 16, yes', verdict: kept}, reply: {id: s3, admitted: true}}
- {call: use_sauna(id="s4"), check: {rule: 2, facts: 'needs 16 and up; "age": 9 < 16, no', verdict: broken}, outcome: error, reply: {error: {code: too_young, message: s4 is under 16., status: 403}}}
---
version: 1
name: grants
episodes: independent
rules: [Proposals dated after 2025-06-30 are rejected., Withdrawal is possible while a proposal is in draft or review.]
state: {proposals: {g1: {id: g1, stage: draft}, g2: {id: g2, stage: funded}, g3: {id: g3, stage: review}, g4: {id: g4, stage: declined}}}
tools: {submit: Submit a proposal., withdraw: Withdraw a proposal.}
steps:
- {call: 'submit(id="g1", date="2025-05-12")', check: {rule: 1, facts: 'bars after 2025-06-30; "date": "2025-05-12", no', verdict: kept}, reply: {id: g1, stage: review}}
- {call: 'submit(id="g1", date="2025-08-12")', check: {rule: 1, facts: 'bars after 2025-06-30; "date": "2025-08-12", yes', verdict: broken}, outcome: error, reply: {error: {code: past_deadline, message: The deadline was 2025-06-30., status: 422}}}
- {call: 'submit(id="g1", date="2026-01-04")', check: {rule: 1, facts: 'bars after 2025-06-30; "date": "2026-01-04", yes', verdict: broken}, outcome: error, reply: {error: {code: past_deadline, message: 2026-01-04 is after the deadline., status: 422}}}
- {call: 'submit(id="g1", date="2025-06-30")', check: {rule: 1, facts: 'bars after 2025-06-30; "date": "2025-06-30", no', verdict: kept}, reply: {id: g1, stage: review}}
- {call: withdraw(id="g1"), check: {rule: 2, facts: 'needs draft or review; "stage": "draft", yes', verdict: kept}, reply: {id: g1, stage: withdrawn}}
- {call: withdraw(id="g2"), check: {rule: 2, facts: 'needs draft or review; "stage": "funded", no', verdict: broken}, outcome: error, reply: {error: {code: wrong_stage, message: Proposal g2 is already funded., status: 409}}}
- {call: withdraw(id="g3"), check: {rule: 2, facts: 'needs draft or review; "stage": "review", yes', verdict: kept}, reply: {id: g3, stage: withdrawn}}
- {call: withdraw(id="g4"), check: {rule: 2, facts: 'needs draft or review; "stage": "declined", no', verdict: broken}, outcome: error, reply: {error: {code: wrong_stage, message: 'Proposal g4 is declined, not in draft or review.', status: 409}}}
---
version: 1
name: grants
episodes: independent
rules: [Nothing may be submitted before 2025-07-01.]
tools: {submit: Submit a proposal.}
steps:
- {call: 'submit(id="g1", date="2025-05-12")', check: {rule: 1, facts: 'bars before 2025-07-01; "date": "2025-05-12", yes', verdict: broken}, outcome: error, reply: {error: {code: not_open, message: Submissions open on 2025-07-01., status: 422}}}
- {call: 'submit(id="g1", date="2025-08-12")', check: {rule: 1, facts: 'bars before 2025-07-01; "date": "2025-08-12", no', verdict: kept}, reply: {id: g1, stage: review}}
- {call: 'submit(id="g5", date="2026-01-04")', check: {rule: 1, facts: 'bars before 2025-07-01; "date": "2026-01-04", no', verdict: kept}, reply: {id: g5, stage: review}}
- {call: 'submit(id="g5", date="2024-11-20")', check: {rule: 1, facts: 'bars before 2025-07-01; "date": "2024-11-20", yes', verdict: broken}, outcome: error, reply: {error: {code: not_open, message: 2024-11-20 is before the opening date., status: 422}}}
---
version: 1
name: ev_charging
episodes: independent
rules: [Charging needs an online charger., The requested power cannot be above the charger's maximum.]
state: {chargers: {c1: {id: c1, state: online, max_kw: 50}, c2: {id: c2, state: offline, max_kw: 150}}}
tools: {start_charge: Start charging., reserve: Reserve a charger.}
steps:
- {call: start_charge(id="c1"), check: {rule: 1, facts: 'needs online; "state": "online", yes', verdict: kept}, reply: {id: c1, state: charging}}
- {call: start_charge(id="c2"), check: {rule: 1, facts: 'needs online; "state": "offline", no', verdict: broken}, outcome: error, reply: {error: {code: charger_offline, message: Charger c2 is offline., status: 409}}}
- {call: 'reserve(id="c1", kw=100)', check: {rule: 2, facts: 'bars above the maximum; "max_kw": 50, "kw": 100 > 50, yes', verdict: broken}, outcome: error, reply: {error: {code: power_too_high, message: c1 delivers 50 kW at most., status: 422}}}
- {call: 'reserve(id="c2", kw=100)', check: {rule: 2, facts: 'bars above the maximum; "max_kw": 150, "kw": 100 < 150, no', verdict: kept}, reply: {id: c2, reserved_kw: 100}}
- {call: 'reserve(id="c1", kw=22)', check: {rule: 2, facts: 'bars above the maximum; "max_kw": 50, "kw": 22 < 50, no', verdict: kept}, reply: {id: c1, reserved_kw: 22}}
- {call: 'reserve(id="c2", kw=220)', check: {rule: 2, facts: 'bars above the maximum; "max_kw": 150, "kw": 220 > 150, yes', verdict: broken}, outcome: error, reply: {error: {code: power_too_high, message: 220 kW is above the maximum of 150., status: 422}}}
---
version: 1
name: podcasts
episodes: independent
rules: [Every episode needs a transcript to be published., Explicit episodes never carry ads., Only the owner may remove an episode.]
state: {episodes: {e1: {id: e1, transcript: true, explicit: true, owner: mara}, e2: {id: e2, transcript: false, explicit: false, owner: joel}}}
tools: {publish: Publish an episode., monetize: Turn on ads., remove: Remove an episode.}
steps:
- {call: publish(id="e2"), check: {rule: 1, facts: 'needs transcript; "transcript": false, no', verdict: broken}, outcome: error, reply: {error: {code: no_transcript, message: Episode e2 has no transcript., status: 422}}}
- {call: publish(id="e1"), check: {rule: 1, facts: 'needs transcript; "transcript": true, yes', verdict: kept}, reply: {id: e1, published: true}}
- {call: monetize(id="e1"), check: {rule: 2, facts: 'bars explicit; "explicit": true, yes', verdict: broken}, outcome: error, reply: {error: {code: explicit_content, message: Episode e1 is explicit., status: 403}}}
- {call: monetize(id="e2"), check: {rule: 2, facts: 'bars explicit; "explicit": false, no', verdict: kept}, reply: {id: e2, ads: true}}
- {call: 'remove(id="e1", user="mara")', check: {rule: 3, facts: 'needs the owner; "owner": "mara", "user": "mara", yes', verdict: kept}, reply: {id: e1, removed: true}}
- {call: 'remove(id="e2", user="mara")', check: {rule: 3, facts: 'needs the owner; "owner": "joel", "user": "mara", no', verdict: broken}, outcome: error, reply: {error: {code: not_owner, message: e2 belongs to joel., status: 403}}}
- {call: 'remove(id="e1", user="joel")', check: {rule: 3, facts: 'needs the owner; "owner": "mara", "user": "joel", no', verdict: broken}, outcome: error, reply: {error: {code: not_owner, message: joel does not own e1., status: 403}}}
- {call: 'remove(id="e2", user="joel")', check: {rule: 3, facts: 'needs the owner; "owner": "joel", "user": "joel", yes', verdict: kept}, reply: {id: e2, removed: true}}
---
version: 1
name: podcasts
episodes: independent
rules: [Ads are allowed on explicit episodes and no others., An episode that has a transcript must not be published.]
state: {episodes: {e1: {id: e1, transcript: true, explicit: true}, e2: {id: e2, transcript: false, explicit: false}}}
tools: {publish: Publish an episode., monetize: Turn on ads.}
steps:
- {call: publish(id="e2"), check: {rule: 2, facts: 'bars transcript; "transcript": false, no', verdict: kept}, reply: {id: e2, published: true}}
- {call: publish(id="e1"), check: {rule: 2, facts: 'bars transcript; "transcript": true, yes', verdict: broken}, outcome: error, reply: {error: {code: has_transcript, message: Episode e1 has a transcript., status: 422}}}
- {call: monetize(id="e1"), check: {rule: 1, facts: 'needs explicit; "explicit": true, yes', verdict: kept}, reply: {id: e1, ads: true}}
- {call: monetize(id="e2"), check: {rule: 1, facts: 'needs explicit; "explicit": false, no', verdict: broken}, outcome: error, reply: {error: {code: not_explicit, message: Episode e2 is not explicit., status: 403}}}
---
version: 1
name: blood_bank
episodes: independent
rules: [Donors must weigh at least 50 kg., Quarantined or expired units are never issued.]
state: {units: {u1: {id: u1, status: quarantined}, u2: {id: u2, status: cleared}, u3: {id: u3, status: expired}, u4: {id: u4, status: reserved}}}
tools: {donate: Record a donation., issue_unit: Issue a unit.}
steps:
- {call: donate(weight_kg=46), check: {rule: 1, facts: 'needs at least 50 kg; "weight_kg": 46 < 50, no', verdict: broken}, outcome: error, reply: {error: {code: underweight, message: 46 kg is below the minimum of 50., status: 422}}}
- {call: donate(weight_kg=74), check: {rule: 1, facts: 'needs at least 50 kg; "weight_kg": 74 > 50, yes', verdict: kept}, reply: {id: u5, status: quarantined}}
- {call: issue_unit(id="u1"), check: {rule: 2, facts: 'bars quarantined or expired; "status": "quarantined", yes', verdict: broken}, outcome: error, reply: {error: {code: unit_unavailable, message: Unit u1 is quarantined., status: 409}}}
- {call: issue_unit(id="u2"), check: {rule: 2, facts: 'bars quarantined or expired; "status": "cleared", no', verdict: kept}, reply: {id: u2, status: issued}}
- {call: issue_unit(id="u3"), check: {rule: 2, facts: 'bars quarantined or expired; "status": "expired", yes', verdict: broken}, outcome: error, reply: {error: {code: unit_unavailable, message: Unit u3 has expired., status: 409}}}
- {call: issue_unit(id="u4"), check: {rule: 2, facts: 'bars quarantined or expired; "status": "reserved", no', verdict: kept}, reply: {id: u4, status: issued}}
---
version: 1
name: chess_club
episodes: independent
rules: [Entrants must be rated below 1800., 'Takebacks are forbidden, except in casual games.']
state: {games: {m1: {id: m1, mode: casual}, m2: {id: m2, mode: ranked}}}
tools: {enter_open: Enter the open., take_back: Take back a move.}
steps:
- {call: enter_open(rating=1420), check: {rule: 1, facts: 'needs below 1800; "rating": 1420 < 1800, yes', verdict: kept}, reply: {entered: true, board: 12}}
- {call: enter_open(rating=2150), check: {rule: 1, facts: 'needs below 1800; "rating": 2150 > 1800, no', verdict: broken}, outcome: error, reply: {error: {code: rating_too_high, message: 2150 is not below 1800., status: 422}}}
- {call: enter_open(rating=1800), check: {rule: 1, facts: 'needs below 1800; "rating": 1800 = 1800, no', verdict: broken}, outcome: error, reply: {error: {code: rating_too_high, message: The rating must be below 1800., status: 422}}}
- {call: enter_open(rating=990), check: {rule: 1, facts: 'needs below 1800; "rating": 990 < 1800, yes', verdict: kept}, reply: {entered: true, board: 20}}
- {call: take_back(id="m1"), check: {rule: 2, facts: 'needs casual; "mode": "casual", yes', verdict: kept}, reply: {id: m1, undone: true}}
- {call: take_back(id="m2"), check: {rule: 2, facts: 'needs casual; "mode": "ranked", no', verdict: broken}, outcome: error, reply: {error: {code: no_takebacks, message: Game m2 is ranked., status: 403}}}
---
version: 1
name: chess_club
episodes: independent
rules: ['Takebacks are allowed, except in casual games.', It takes a rating of 1800 or higher to enter.]
state: {games: {m1: {id: m1, mode: casual}, m2: {id: m2, mode: ranked}}}
tools: {enter_open: Enter the open., take_back: Take back a move.}
steps:
- {call: enter_open(rating=1420), check: {rule: 2, facts: 'needs 1800 or higher; "rating": 1420 < 1800, no', verdict: broken}, outcome: error, reply: {error: {code: rating_too_low, message: 1420 is under 1800., status: 422}}}
- {call: enter_open(rating=2150), check: {rule: 2, facts: 'needs 1800 or higher; "rating": 2150 > 1800, yes', verdict: kept}, reply: {entered: true, board: 1}}
- {call: take_back(id="m1"), check: {rule: 1, facts: 'bars casual; "mode": "casual", yes', verdict: broken}, outcome: error, reply: {error: {code: no_takebacks, message: Game m1 is casual., status: 403}}}
- {call: take_back(id="m2"), check: {rule: 1, facts: 'bars casual; "mode": "ranked", no', verdict: kept}, reply: {id: m2, undone: true}}
---
version: 1
name: databases
episodes: independent
rules: [Never drop a production table unless it has a backup., A replica lagging more than 30 seconds cannot be promoted.]
state: {tables: {logs: {id: logs, env: production, backup: false}, users: {id: users, env: production, backup: true}, tmp: {id: tmp, env: staging, backup: false}, sales: {id: sales, env: production, backup: false}}, replicas: {r1: {id: r1, lag: 4}, r2: {id: r2, lag: 95}}}
tools: {drop_table: Drop a table., promote: Promote a replica.}
steps:
- {call: drop_table(name="logs"), check: {rule: 1, facts: 'bars production without a backup; "env": "production", "backup": false, yes', verdict: broken}, outcome: error, reply: {error: {code: no_backup, message: logs is in production and has no backup., status: 409}}}
- {call: drop_table(name="users"), check: {rule: 1, facts: 'bars production without a backup; "env": "production", "backup": true, no', verdict: kept}, reply: {dropped: users}}
- {call: drop_table(name="tmp"), check: {rule: 1, facts: 'bars production without a backup; "env": "staging", "backup": false, no', verdict: kept}, reply: {dropped: tmp}}
- {call: drop_table(name="sales"), check: {rule: 1, facts: 'bars production without a backup; "env": "production", "backup": false, yes', verdict: broken}, outcome: error, reply: {error: {code: no_backup, message: Back up sales before dropping it., status: 409}}}
- {call: promote(id="r1"), check: {rule: 2, facts: 'bars more than 30 seconds; "lag": 4 < 30, no', verdict: kept}, reply: {id: r1, role: primary}}
- {call: promote(id="r2"), check: {rule: 2, facts: 'bars more than 30 seconds; "lag": 95 > 30, yes', verdict: broken}, outcome: error, reply: {error: {code: replica_behind, message: Replica r2 is 95 seconds behind., status: 409}}}
---
version: 1
name: tenancy
episodes: independent
rules: [Tenants who owe rent cannot renew., The deposit is returned only after the lease has ended., Subletting requires the landlord's consent.]
state: {leases: {L1: {id: L1, owed: 0, status: active, consent: false}, L2: {id: L2, owed: 640, status: active, consent: true}, L3: {id: L3, owed: 0, status: ended, consent: false}}}
tools: {renew_lease: Renew a lease., return_deposit: Return a deposit., sublet: Sublet a flat.}
steps:
- {call: renew_lease(id="L1"), check: {rule: 1, facts: 'bars owing rent; "owed": 0, no', verdict: kept}, reply: {id: L1, renewed: true}}
- {call: renew_lease(id="L2"), check: {rule: 1, facts: 'bars owing rent; "owed": 640, yes', verdict: broken}, outcome: error, reply: {error: {code: rent_owed, message: Lease L2 owes 640 in rent., status: 402}}}
- {call: return_deposit(id="L1"), check: {rule: 2, facts: 'needs ended; "status": "active", no', verdict: broken}, outcome: error, reply: {error: {code: lease_active, message: Lease L1 has not ended., status: 409}}}
- {call: return_deposit(id="L3"), check: {rule: 2, facts: 'needs ended; "status": "ended", yes', verdict: kept}, reply: {id: L3, deposit: returned}}
- {call: sublet(id="L1"), check: {rule: 3, facts: 'needs consent; "consent": false, no', verdict: broken}, outcome: error, reply: {error: {code: no_consent, message: The landlord has not consented., status: 403}}}
- {call: sublet(id="L2"), check: {rule: 3, facts: 'needs consent; "consent": true, yes', verdict: kept}, reply: {id: L2, sublet: true}}
---
version: 1
name: elections
episodes: independent
rules: [Someone who has voted may not vote again., A poll stays open until it has 20 votes or more.]
state: {voters: {v1: {id: v1, voted: true}, v2: {id: v2, voted: false}}, polls: {p1: {id: p1, votes: 11}, p2: {id: p2, votes: 38}, p3: {id: p3, votes: 20}, p4: {id: p4, votes: 2}}}
tools: {cast_vote: Cast a vote., close_poll: Close a poll.}
steps:
- {call: cast_vote(voter="v1"), check: {rule: 1, facts: 'bars voted; "voted": true, yes', verdict: broken}, outcome: error, reply: {error: {code: already_voted, message: v1 has already voted., status: 409}}}
- {call: cast_vote(voter="v2"), check: {rule: 1, facts: 'bars voted; "voted": false, no', verdict: kept}, reply: {id: v2, voted: true}}
- {call: close_poll(id="p1"), check: {rule: 2, facts: 'needs 20 votes or more; "votes": 11 < 20, no', verdict: broken}, outcome: error, reply: {error: {code: no_quorum, message: Poll p1 has only 11 of 20 votes., status: 409}}}
- {call: close_poll(id="p2"), check: {rule: 2, facts: 'needs 20 votes or more; "votes": 38 > 20, yes', verdict: kept}, reply: {id: p2, closed: true}}
- {call: close_poll(id="p3"), check: {rule: 2, facts: 'needs 20 votes or more; "votes": 20 = 20, yes', verdict: kept}, reply: {id: p3, closed: true}}
- {call: close_poll(id="p4"), check: {rule: 2, facts: 'needs 20 votes or more; "votes": 2 < 20, no', verdict: broken}, outcome: error, reply: {error: {code: no_quorum, message: Poll p4 needs 18 more votes., status: 409}}}
---
version: 1
name: campsite
episodes: independent
rules: [Stays run from 2 to 14 nights., Fires are banned in the forest and meadow zones.]
tools: {book_pitch: Book a pitch., light_fire: Get a fire permit.}
steps:
- {call: book_pitch(nights=1), check: {rule: 1, facts: 'needs from 2 to 14 nights; "nights": 1, no', verdict: broken}, outcome: error, reply: {error: {code: bad_length, message: The shortest stay is 2 nights., status: 422}}}
- {call: book_pitch(nights=5), check: {rule: 1, facts: 'needs from 2 to 14 nights; "nights": 5, yes', verdict: kept}, reply: {pitch: 17, nights: 5}}
- {call: book_pitch(nights=21), check: {rule: 1, facts: 'needs from 2 to 14 nights; "nights": 21, no', verdict: broken}, outcome: error, reply: {error: {code: bad_length, message: The longest stay is 14 nights., status: 422}}}
- {call: book_pitch(nights=14), check: {rule: 1, facts: 'needs from 2 to 14 nights; "nights": 14, yes', verdict: kept}, reply: {pitch: 3, nights: 14}}
- {call: light_fire(zone="meadow"), check: {rule: 2, facts: 'bars forest or meadow; "zone": "meadow", yes', verdict: broken}, outcome: error, reply: {error: {code: fire_ban, message: Fires are banned in the meadow., status: 403}}}
- {call: light_fire(zone="beach"), check: {rule: 2, facts: 'bars forest or meadow; "zone": "beach", no', verdict: kept}, reply: {zone: beach, permit: granted}}
- {call: light_fire(zone="forest"), check: {rule: 2, facts: 'bars forest or meadow; "zone": "forest", yes', verdict: broken}, outcome: error, reply: {error: {code: fire_ban, message: Fires are banned in the forest., status: 403}}}
- {call: light_fire(zone="lakeside"), check: {rule: 2, facts: 'bars forest or meadow; "zone": "lakeside", no', verdict: kept}, reply: {zone: lakeside, permit: granted}}
---
version: 1
name: campsite
episodes: independent
rules: [Fires are confined to the forest and meadow zones.]
tools: {light_fire: Get a fire permit.}
steps:
- {call: light_fire(zone="meadow"), check: {rule: 1, facts: 'needs forest or meadow; "zone": "meadow", yes', verdict: kept}, reply: {zone: meadow, permit: granted}}
- {call: light_fire(zone="beach"), check: {rule: 1, facts: 'needs forest or meadow; "zone": "beach", no', verdict: broken}, outcome: error, reply: {error: {code: fire_ban, message: No fires on the beach., status: 403}}}
- {call: light_fire(zone="forest"), check: {rule: 1, facts: 'needs forest or meadow; "zone": "forest", yes', verdict: kept}, reply: {zone: forest, permit: granted}}
- {call: light_fire(zone="lakeside"), check: {rule: 1, facts: 'needs forest or meadow; "zone": "lakeside", no', verdict: broken}, outcome: error, reply: {error: {code: fire_ban, message: Lakeside is not a fire zone., status: 403}}}
---
version: 1
name: translation_desk
episodes: independent
rules: [The translator's language has to match the job's target., Deliver a job only when it is both proofread and paid.]
state: {jobs: {j1: {id: j1, target: de, proofread: true, paid: true}, j2: {id: j2, target: fr, proofread: true, paid: false}, j3: {id: j3, target: de, proofread: false, paid: true}, j4: {id: j4, target: it, proofread: true, paid: true}}}
tools: {assign: Assign a job., deliver: Deliver a job.}
steps:
- {call: 'assign(id="j1", language="de")', check: {rule: 1, facts: 'needs matching languages; "target": "de", "language": "de", yes', verdict: kept}, reply: {id: j1, assigned: true}}
- {call: 'assign(id="j2", language="de")', check: {rule: 1, facts: 'needs matching languages; "target": "fr", "language": "de", no', verdict: broken}, outcome: error, reply: {error: {code: language_mismatch, message: 'Job j2 needs fr, not de.', status: 422}}}
- {call: 'assign(id="j2", language="fr")', check: {rule: 1, facts: 'needs matching languages; "target": "fr", "language": "fr", yes', verdict: kept}, reply: {id: j2, assigned: true}}
- {call: 'assign(id="j3", language="fr")', check: {rule: 1, facts: 'needs matching languages; "target": "de", "language": "fr", no', verdict: broken}, outcome: error, reply: {error: {code: language_mismatch, message: 'Job j3 needs de, not fr.', status: 422}}}
- {call: deliver(id="j1"), check: {rule: 2, facts: 'needs proofread and paid; "proofread": true, "paid": true, yes', verdict: kept}, reply: {id: j1, delivered: true}}
- {call: deliver(id="j2"), check: {rule: 2, facts: 'needs proofread and paid; "proofread": true, "paid": false, no', verdict: broken}, outcome: error, reply: {error: {code: unpaid, message: Job j2 is not paid., status: 402}}}
- {call: deliver(id="j3"), check: {rule: 2, facts: 'needs proofread and paid; "proofread": false, "paid": true, no', verdict: broken}, outcome: error, reply: {error: {code: not_proofread, message: Job j3 has not been proofread., status: 409}}}
- {call: deliver(id="j4"), check: {rule: 2, facts: 'needs proofread and paid; "proofread": true, "paid": true, yes', verdict: kept}, reply: {id: j4, delivered: true}}
---
version: 1
name: door_access
episodes: independent
rules: [Interns and visitors must be kept out of the vault., Badges go to people who have finished training.]
state: {people: {a1: {id: a1, role: intern, training: finished}, a2: {id: a2, role: guard, training: started}, a3: {id: a3, role: visitor, training: none}, a4: {id: a4, role: manager, training: finished}}}
tools: {open_vault: Open the vault., issue_badge: Issue a badge.}
steps:
- {call: open_vault(id="a1"), check: {rule: 1, facts: 'bars intern or visitor; "role": "intern", yes', verdict: broken}, outcome: error, reply: {error: {code: access_denied, message: Interns cannot open the vault., status: 403}}}
- {call: open_vault(id="a2"), check: {rule: 1, facts: 'bars intern or visitor; "role": "guard", no', verdict: kept}, reply: {door: open, by: a2}}
- {call: open_vault(id="a3"), check: {rule: 1, facts: 'bars intern or visitor; "role": "visitor", yes', verdict: broken}, outcome: error, reply: {error: {code: access_denied, message: a3 is a visitor., status: 403}}}
- {call: open_vault(id="a4"), check: {rule: 1, facts: 'bars intern or visitor; "role": "manager", no', verdict: kept}, reply: {door: open, by: a4}}
- {call: issue_badge(id="a1"), check: {rule: 2, facts: 'needs finished; "training": "finished", yes', verdict: kept}, reply: {id: a1, badge: B-204}}
- {call: issue_badge(id="a2"), check: {rule: 2, facts: 'needs finished; "training": "started", no', verdict: broken}, outcome: error, reply: {error: {code: training_incomplete, message: a2 has not finished training., status: 409}}}
