# Model-written. Each call keeps or breaks a prose rule; services recur with a different rule.
version: 1
name: e_signing
episodes: independent
rules: [A contract can be edited as long as it is unsigned., Voiding needs the reason duplicate or mistake., Send no reminder to a signer who has opted out.]
state: {contracts: {ct1: {id: ct1, signed: false}, ct2: {id: ct2, signed: true}}, signers: {sg1: {id: sg1, opted_out: true}, sg2: {id: sg2, opted_out: false}}}
tools: {edit: Edit a contract., void: Void a contract., remind: Send a reminder.}
steps:
- {call: edit(id="ct1"), check: {rule: 1, facts: 'needs unsigned; "signed": false, yes', verdict: kept}, reply: {id: ct1, edited: true}}
- {call: edit(id="ct2"), check: {rule: 1, facts: 'needs unsigned; "signed": true, no', verdict: broken}, outcome: error, reply: {error: {code: already_signed, message: Contract ct2 is signed., status: 409}}}
- {call: 'void(id="ct1", reason="price")', check: {rule: 2, facts: 'needs duplicate or mistake; "reason": "price", no', verdict: broken}, outcome: error, reply: {error: {code: bad_reason, message: price is not an accepted reason., status: 422}}}
- {call: 'void(id="ct1", reason="mistake")', check: {rule: 2, facts: 'needs duplicate or mistake; "reason": "mistake", yes', verdict: kept}, reply: {id: ct1, voided: true}}
- {call: 'void(id="ct2", reason="duplicate")', check: {rule: 2, facts: 'needs duplicate or mistake; "reason": "duplicate", yes', verdict: kept}, reply: {id: ct2, voided: true}}
- {call: 'void(id="ct2", reason="late")', check: {rule: 2, facts: 'needs duplicate or mistake; "reason": "late", no', verdict: broken}, outcome: error, reply: {error: {code: bad_reason, message: The reason must be duplicate or mistake., status: 422}}}
- {call: remind(id="sg1"), check: {rule: 3, facts: 'bars opted out; "opted_out": true, yes', verdict: broken}, outcome: error, reply: {error: {code: opted_out, message: sg1 has opted out., status: 403}}}
- {call: remind(id="sg2"), check: {rule: 3, facts: 'bars opted out; "opted_out": false, no', verdict: kept}, reply: {id: sg2, reminded: true}}
---
version: 1
name: e_signing
episodes: independent
rules: [A mistake is not grounds for voiding., Editing is blocked until the contract is signed.]
state: {contracts: {ct1: {id: ct1, signed: false}, ct2: {id: ct2, signed: true}}}
tools: {edit: Edit a contract., void: Void a contract.}
steps:
- {call: edit(id="ct1"), check: {rule: 2, facts: 'needs signed; "signed": false, no', verdict: broken}, outcome: error, reply: {error: {code: not_signed, message: Contract ct1 is not signed yet., status: 409}}}
- {call: edit(id="ct2"), check: {rule: 2, facts: 'needs signed; "signed": true, yes', verdict: kept}, reply: {id: ct2, edited: true}}
- {call: 'void(id="ct1", reason="price")', check: {rule: 1, facts: 'bars mistake; "reason": "price", no', verdict: kept}, reply: {id: ct1, voided: true}}
- {call: 'void(id="ct1", reason="mistake")', check: {rule: 1, facts: 'bars mistake; "reason": "mistake", yes', verdict: broken}, outcome: error, reply: {error: {code: bad_reason, message: A mistake is not an accepted reason., status: 422}}}
---
version: 1
name: pottery_studio
episodes: independent
rules: [Wet pieces do not go in the kiln., Keep the kiln at or below 1250 degrees., A class with no seats left takes no one.]
state: {pieces: {vase: {id: vase, state: wet}, bowl: {id: bowl, state: dry}}, classes: {wheel: {id: wheel, seats: 0}, glaze: {id: glaze, seats: 3}}}
tools: {fire: Fire a piece., heat: Heat the kiln., join_class: Join a class.}
steps:
- {call: fire(id="bowl"), check: {rule: 1, facts: 'bars wet; "state": "dry", no', verdict: kept}, reply: {id: bowl, state: fired}}
- {call: fire(id="vase"), check: {rule: 1, facts: 'bars wet; "state": "wet", yes', verdict: broken}, outcome: error, reply: {error: {code: piece_wet, message: The vase is still wet., status: 409}}}
- {call: heat(degrees=980), check: {rule: 2, facts: 'needs at or below 1250 degrees; "degrees": 980 < 1250, yes', verdict: kept}, reply: {target: 980}}
- {call: heat(degrees=1400), check: {rule: 2, facts: 'needs at or below 1250 degrees; "degrees": 1400 > 1250, no', verdict: broken}, outcome: error, reply: {error: {code: too_hot, message: 1400 degrees is above 1250., status: 422}}}
- {call: heat(degrees=1250), check: {rule: 2, facts: 'needs at or below 1250 degrees; "degrees": 1250 = 1250, yes', verdict: kept}, reply: {target: 1250}}
- {call: heat(degrees=1280), check: {rule: 2, facts: 'needs at or below 1250 degrees; "degrees": 1280 > 1250, no', verdict: broken}, outcome: error, reply: {error: {code: too_hot, message: The limit is 1250 degrees., status: 422}}}
- {call: join_class(id="wheel"), check: {rule: 3, facts: 'bars no seats; "seats": 0, yes', verdict: broken}, outcome: error, reply: {error: {code: class_full, message: The wheel class is full., status: 409}}}
- {call: join_class(id="glaze"), check: {rule: 3, facts: 'bars no seats; "seats": 3, no', verdict: kept}, reply: {id: glaze, seats: 2}}
---
version: 1
name: brokerage
episodes: independent
rules: [You cannot sell more shares than you hold., Options are open to gold and platinum accounts.]
state: {accounts: {ac1: {id: ac1, held: 30, tier: gold}, ac2: {id: ac2, held: 500, tier: silver}, ac3: {id: ac3, held: 0, tier: platinum}, ac4: {id: ac4, held: 9, tier: basic}}}
tools: {sell: Sell shares., buy_option: Buy an option.}
steps:
- {call: 'sell(id="ac1", shares=100)', check: {rule: 1, facts: 'bars more shares than held; "held": 30, "shares": 100 > 30, yes', verdict: broken}, outcome: error, reply: {error: {code: not_enough_shares, message: ac1 holds only 30 shares., status: 422}}}
- {call: 'sell(id="ac2", shares=100)', check: {rule: 1, facts: 'bars more shares than held; "held": 500, "shares": 100 < 500, no', verdict: kept}, reply: {id: ac2, held: 400}}
- {call: 'sell(id="ac4", shares=6)', check: {rule: 1, facts: 'bars more shares than held; "held": 9, "shares": 6 < 9, no', verdict: kept}, reply: {id: ac4, held: 3}}
- {call: 'sell(id="ac3", shares=6)', check: {rule: 1, facts: 'bars more shares than held; "held": 0, "shares": 6 > 0, yes', verdict: broken}, outcome: error, reply: {error: {code: not_enough_shares, message: ac3 holds no shares., status: 422}}}
- {call: buy_option(id="ac1"), check: {rule: 2, facts: 'needs gold or platinum; "tier": "gold", yes', verdict: kept}, reply: {id: ac1, bought: true}}
- {call: buy_option(id="ac2"), check: {rule: 2, facts: 'needs gold or platinum; "tier": "silver", no', verdict: broken}, outcome: error, reply: {error: {code: tier_too_low, message: Silver accounts cannot buy options., status: 403}}}
- {call: buy_option(id="ac4"), check: {rule: 2, facts: 'needs gold or platinum; "tier": "basic", no', verdict: broken}, outcome: error, reply: {error: {code: tier_too_low, message: Basic accounts cannot buy options., status: 403}}}
- {call: buy_option(id="ac3"), check: {rule: 2, facts: 'needs gold or platinum; "tier": "platinum", yes', verdict: kept}, reply: {id: ac3, bought: true}}
---
version: 1
name: brokerage
episodes: independent
rules: [Gold accounts are excluded from options., The smallest sale is 50 shares.]
state: {accounts: {ac1: {id: ac1, held: 300, tier: gold}, ac4: {id: ac4, held: 90, tier: basic}}}
tools: {sell: Sell shares., buy_option: Buy an option.}
steps:
- {call: buy_option(id="ac1"), check: {rule: 1, facts: 'bars gold; "tier": "gold", yes', verdict: broken}, outcome: error, reply: {error: {code: tier_excluded, message: Gold accounts cannot buy options., status: 403}}}
- {call: buy_option(id="ac4"), check: {rule: 1, facts: 'bars gold; "tier": "basic", no', verdict: kept}, reply: {id: ac4, bought: true}}
- {call: 'sell(id="ac1", shares=100)', check: {rule: 2, facts: 'needs at least 50 shares; "shares": 100 > 50, yes', verdict: kept}, reply: {id: ac1, held: 200}}
- {call: 'sell(id="ac1", shares=6)', check: {rule: 2, facts: 'needs at least 50 shares; "shares": 6 < 50, no', verdict: broken}, outcome: error, reply: {error: {code: sale_too_small, message: 6 shares is under the minimum of 50., status: 422}}}
---
version: 1
name: football_league
episodes: independent
rules: [Injured players sit out unless the doctor has cleared them., Signings must be dated before 2026-02-01., Matches in progress or finished cannot be postponed.]
state: {players: {pl1: {id: pl1, injured: true, cleared: false}, pl2: {id: pl2, injured: true, cleared: true}, pl3: {id: pl3, injured: false, cleared: false}, pl4: {id: pl4, injured: true, cleared: false}}, matches: {f1: {id: f1, status: scheduled}, f2: {id: f2, status: finished}}}
tools: {field_player: Field a player., sign_player: Sign a player., postpone: Postpone a match.}
steps:
- {call: field_player(id="pl2"), check: {rule: 1, facts: 'bars injured and not cleared; "injured": true, "cleared": true, no', verdict: kept}, reply: {id: pl2, playing: true}}
- {call: field_player(id="pl1"), check: {rule: 1, facts: 'bars injured and not cleared; "injured": true, "cleared": false, yes', verdict: broken}, outcome: error, reply: {error: {code: player_injured, message: pl1 is injured and not cleared., status: 409}}}
- {call: field_player(id="pl3"), check: {rule: 1, facts: 'bars injured and not cleared; "injured": false, "cleared": false, no', verdict: kept}, reply: {id: pl3, playing: true}}
- {call: field_player(id="pl4"), check: {rule: 1, facts: 'bars injured and not cleared; "injured": true, "cleared": false, yes', verdict: broken}, outcome: error, reply: {error: {code: player_injured, message: The doctor has not cleared pl4., status: 409}}}
- {call: 'sign_player(id="pl3", date="2026-01-18")', check: {rule: 2, facts: 'needs before 2026-02-01; "date": "2026-01-18", yes', verdict: kept}, reply: {id: pl3, signed: true}}
- {call: 'sign_player(id="pl3", date="2026-04-18")', check: {rule: 2, facts: 'needs before 2026-02-01; "date": "2026-04-18", no', verdict: broken}, outcome: error, reply: {error: {code: window_closed, message: Signings closed on 2026-02-01., status: 422}}}
- {call: postpone(id="f2"), check: {rule: 3, facts: 'bars in progress or finished; "status": "finished", yes', verdict: broken}, outcome: error, reply: {error: {code: match_finished, message: Match f2 is finished., status: 409}}}
- {call: postpone(id="f1"), check: {rule: 3, facts: 'bars in progress or finished; "status": "scheduled", no', verdict: kept}, reply: {id: f1, status: postponed}}
---
version: 1
name: backups
episodes: independent
rules: ['If a snapshot is corrupt, refuse to restore it.', Snapshots are kept for at least 90 days., Restores stay within the snapshot's own region.]
state: {snapshots: {sn1: {id: sn1, health: corrupt, age_days: 200, region: east}, sn2: {id: sn2, health: good, age_days: 15, region: west}, sn3: {id: sn3, health: good, age_days: 95, region: east}, sn4: {id: sn4, health: good, age_days: 82, region: west}}}
tools: {restore: Restore a snapshot., prune: Prune a snapshot.}
steps:
- {call: 'restore(id="sn1", to="east")', check: {rule: 1, facts: 'bars corrupt; "health": "corrupt", yes', verdict: broken}, outcome: error, reply: {error: {code: snapshot_corrupt, message: Snapshot sn1 is corrupt., status: 409}}}
- {call: 'restore(id="sn3", to="east")', check: {rule: 1, facts: 'bars corrupt; "health": "good", no', verdict: kept}, reply: {id: sn3, restored: true}}
- {call: prune(id="sn1"), check: {rule: 2, facts: 'needs at least 90 days; "age_days": 200 > 90, yes', verdict: kept}, reply: {pruned: sn1}}
- {call: prune(id="sn2"), check: {rule: 2, facts: 'needs at least 90 days; "age_days": 15 < 90, no', verdict: broken}, outcome: error, reply: {error: {code: too_recent, message: sn2 is only 15 days old., status: 409}}}
- {call: prune(id="sn4"), check: {rule: 2, facts: 'needs at least 90 days; "age_days": 82 < 90, no', verdict: broken}, outcome: error, reply: {error: {code: too_recent, message: sn4 must be kept 8 more days., status: 409}}}
- {call: prune(id="sn3"), check: {rule: 2, facts: 'needs at least 90 days; "age_days": 95 > 90, yes', verdict: kept}, reply: {pruned: sn3}}
- {call: 'restore(id="sn2", to="west")', check: {rule: 3, facts: 'needs the same region; "region": "west", "to": "west", yes', verdict: kept}, reply: {id: sn2, restored: true}}
- {call: 'restore(id="sn2", to="east")', check: {rule: 3, facts: 'needs the same region; "region": "west", "to": "east", no', verdict: broken}, outcome: error, reply: {error: {code: wrong_region, message: 'sn2 is in west, not east.', status: 422}}}
---
version: 1
name: backups
episodes: independent
rules: [Always restore to a region other than the snapshot's., Snapshots older than 30 days are permanent and cannot be pruned.]
state: {snapshots: {sn1: {id: sn1, age_days: 200, region: east}, sn2: {id: sn2, age_days: 15, region: west}}}
tools: {restore: Restore a snapshot., prune: Prune a snapshot.}
steps:
- {call: prune(id="sn1"), check: {rule: 2, facts: 'bars older than 30 days; "age_days": 200 > 30, yes', verdict: broken}, outcome: error, reply: {error: {code: permanent, message: sn1 is 200 days old and permanent., status: 409}}}
- {call: prune(id="sn2"), check: {rule: 2, facts: 'bars older than 30 days; "age_days": 15 < 30, no', verdict: kept}, reply: {pruned: sn2}}
- {call: 'restore(id="sn2", to="west")', check: {rule: 1, facts: 'bars the same region; "region": "west", "to": "west", yes', verdict: broken}, outcome: error, reply: {error: {code: same_region, message: sn2 is already in west., status: 422}}}
- {call: 'restore(id="sn2", to="east")', check: {rule: 1, facts: 'bars the same region; "region": "west", "to": "east", no', verdict: kept}, reply: {id: sn2, restored: true}}
---
version: 1
name: driving_school
episodes: independent
rules: [The road test requires a passed theory exam and 20 hours of lessons., Uninsured learners may not borrow a car.]
state: {learners: {l1: {id: l1, theory: passed, hours: 26, insured: true}, l2: {id: l2, theory: failed, hours: 26, insured: false}, l3: {id: l3, theory: passed, hours: 8, insured: true}, l4: {id: l4, theory: passed, hours: 20, insured: true}}}
tools: {book_test: Book a road test., lend_car: Lend a car.}
steps:
- {call: book_test(id="l1"), check: {rule: 1, facts: 'needs passed and 20 hours; "theory": "passed", "hours": 26, yes', verdict: kept}, reply: {id: l1, test: booked}}
- {call: book_test(id="l2"), check: {rule: 1, facts: 'needs passed and 20 hours; "theory": "failed", "hours": 26, no', verdict: broken}, outcome: error, reply: {error: {code: theory_required, message: l2 failed the theory exam., status: 409}}}
- {call: book_test(id="l3"), check: {rule: 1, facts: 'needs passed and 20 hours; "theory": "passed", "hours": 8, no', verdict: broken}, outcome: error, reply: {error: {code: too_few_hours, message: l3 has 8 of 20 hours., status: 409}}}
- {call: book_test(id="l4"), check: {rule: 1, facts: 'needs passed and 20 hours; "theory": "passed", "hours": 20, yes', verdict: kept}, reply: {id: l4, test: booked}}
- {call: lend_car(id="l2"), check: {rule: 2, facts: 'bars uninsured; "insured": false, yes', verdict: broken}, outcome: error, reply: {error: {code: uninsured, message: l2 is not insured., status: 403}}}
- {call: lend_car(id="l1"), check: {rule: 2, facts: 'bars uninsured; "insured": true, no', verdict: kept}, reply: {id: l1, car: 3}}
---
version: 1
name: crowdfunding
episodes: independent
rules: [Pledges are accepted in EUR or GBP., No payout happens until the amount raised reaches the goal.]
state: {campaigns: {cf1: {id: cf1, raised: 4200, goal: 3000}, cf2: {id: cf2, raised: 4200, goal: 9000}, cf3: {id: cf3, raised: 500, goal: 500}, cf4: {id: cf4, raised: 120, goal: 500}}}
tools: {pledge: Make a pledge., pay_out: Pay out a campaign.}
steps:
- {call: 'pledge(id="cf2", currency="USD")', check: {rule: 1, facts: 'needs EUR or GBP; "currency": "USD", no', verdict: broken}, outcome: error, reply: {error: {code: bad_currency, message: USD is not accepted., status: 422}}}
- {call: 'pledge(id="cf2", currency="GBP")', check: {rule: 1, facts: 'needs EUR or GBP; "currency": "GBP", yes', verdict: kept}, reply: {id: cf2, pledged: true}}
- {call: 'pledge(id="cf4", currency="EUR")', check: {rule: 1, facts: 'needs EUR or GBP; "currency": "EUR", yes', verdict: kept}, reply: {id: cf4, pledged: true}}
- {call: 'pledge(id="cf4", currency="JPY")', check: {rule: 1, facts: 'needs EUR or GBP; "currency": "JPY", no', verdict: broken}, outcome: error, reply: {error: {code: bad_currency, message: JPY is not accepted., status: 422}}}
- {call: pay_out(id="cf1"), check: {rule: 2, facts: 'needs raised to reach the goal; "raised": 4200, "goal": 3000 < 4200, yes', verdict: kept}, reply: {id: cf1, paid: 4200}}
- {call: pay_out(id="cf2"), check: {rule: 2, facts: 'needs raised to reach the goal; "raised": 4200, "goal": 9000 > 4200, no', verdict: broken}, outcome: error, reply: {error: {code: goal_not_met, message: cf2 has raised 4200 of 9000., status: 409}}}
- {call: pay_out(id="cf3"), check: {rule: 2, facts: 'needs raised to reach the goal; "raised": 500, "goal": 500 = 500, yes', verdict: kept}, reply: {id: cf3, paid: 500}}
- {call: pay_out(id="cf4"), check: {rule: 2, facts: 'needs raised to reach the goal; "raised": 120, "goal": 500 > 120, no', verdict: broken}, outcome: error, reply: {error: {code: goal_not_met, message: cf4 has raised 120 of 500., status: 409}}}
---
version: 1
name: lifts
episodes: independent
rules: [Floors above 12 are off limits without a keycard., It takes an engineer to reset the alarm.]
tools: {send_lift: Send a lift., reset_alarm: Reset the alarm.}
steps:
- {call: 'send_lift(floor=18, keycard=false)', check: {rule: 1, facts: 'bars above 12 without a keycard; "floor": 18, "keycard": false, yes', verdict: broken}, outcome: error, reply: {error: {code: keycard_required, message: Floor 18 needs a keycard., status: 403}}}
- {call: 'send_lift(floor=18, keycard=true)', check: {rule: 1, facts: 'bars above 12 without a keycard; "floor": 18, "keycard": true, no', verdict: kept}, reply: {lift: B, floor: 18}}
- {call: 'send_lift(floor=5, keycard=false)', check: {rule: 1, facts: 'bars above 12 without a keycard; "floor": 5, "keycard": false, no', verdict: kept}, reply: {lift: A, floor: 5}}
- {call: 'send_lift(floor=13, keycard=false)', check: {rule: 1, facts: 'bars above 12 without a keycard; "floor": 13, "keycard": false, yes', verdict: broken}, outcome: error, reply: {error: {code: keycard_required, message: Floor 13 needs a keycard., status: 403}}}
- {call: reset_alarm(role="porter"), check: {rule: 2, facts: 'needs engineer; "role": "porter", no', verdict: broken}, outcome: error, reply: {error: {code: forbidden, message: A porter cannot reset the alarm., status: 403}}}
- {call: reset_alarm(role="engineer"), check: {rule: 2, facts: 'needs engineer; "role": "engineer", yes', verdict: kept}, reply: {alarm: cleared}}
---
version: 1
name: lifts
episodes: independent
rules: [Engineers are not permitted to reset the alarm., The lift serves no floor below 10.]
tools: {send_lift: Send a lift., reset_alarm: Reset the alarm.}
steps:
- {call: reset_alarm(role="porter"), check: {rule: 1, facts: 'bars engineer; "role": "porter", no', verdict: kept}, reply: {alarm: cleared}}
- {call: reset_alarm(role="engineer"), check: {rule: 1, facts: 'bars engineer; "role": "engineer", yes', verdict: broken}, outcome: error, reply: {error: {code: forbidden, message: An engineer cannot reset the alarm., status: 403}}}
- {call: send_lift(floor=18), check: {rule: 2, facts: 'bars below 10; "floor": 18 > 10, no', verdict: kept}, reply: {lift: C, floor: 18}}
- {call: send_lift(floor=5), check: {rule: 2, facts: 'bars below 10; "floor": 5 < 10, yes', verdict: broken}, outcome: error, reply: {error: {code: floor_not_served, message: Floor 5 is below 10., status: 422}}}
---
version: 1
name: wiki
episodes: independent
rules: [Users on a page's blocked list cannot edit it., Archived pages are read-only and cannot be moved., Accounts need a verified email to comment.]
state: {pages: {faq: {id: faq, blocked: [max, zoe], archived: false}, intro: {id: intro, blocked: [ivy], archived: false}, old: {id: old, blocked: [], archived: true}}, users: {max: {id: max, verified: true}, ivy: {id: ivy, verified: false}}}
tools: {edit_page: Edit a page., move_page: Move a page., comment: Add a comment.}
steps:
- {call: 'edit_page(id="faq", user="max")', check: {rule: 1, facts: 'bars on the blocked list; "blocked": ["max", "zoe"], "user": "max", yes', verdict: broken}, outcome: error, reply: {error: {code: blocked, message: max is blocked from faq., status: 403}}}
- {call: 'edit_page(id="faq", user="ivy")', check: {rule: 1, facts: 'bars on the blocked list; "blocked": ["max", "zoe"], "user": "ivy", no', verdict: kept}, reply: {id: faq, edited_by: ivy}}
- {call: 'edit_page(id="intro", user="max")', check: {rule: 1, facts: 'bars on the blocked list; "blocked": ["ivy"], "user": "max", no', verdict: kept}, reply: {id: intro, edited_by: max}}
- {call: 'edit_page(id="intro", user="ivy")', check: {rule: 1, facts: 'bars on the blocked list; "blocked": ["ivy"], "user": "ivy", yes', verdict: broken}, outcome: error, reply: {error: {code: blocked, message: ivy is blocked from intro., status: 403}}}
- {call: move_page(id="faq"), check: {rule: 2, facts: 'bars archived; "archived": false, no', verdict: kept}, reply: {id: faq, moved: true}}
- {call: move_page(id="old"), check: {rule: 2, facts: 'bars archived; "archived": true, yes', verdict: broken}, outcome: error, reply: {error: {code: read_only, message: Page old is archived., status: 409}}}
- {call: comment(user="max"), check: {rule: 3, facts: 'needs verified; "verified": true, yes', verdict: kept}, reply: {comment: 52, user: max}}
- {call: comment(user="ivy"), check: {rule: 3, facts: 'needs verified; "verified": false, no', verdict: broken}, outcome: error, reply: {error: {code: unverified, message: ivy has not verified an email., status: 403}}}
---
version: 1
name: catering
episodes: independent
rules: [We do not cater for fewer than 15 guests., The menu is fixed once an event is confirmed.]
state: {events: {ev1: {id: ev1, status: confirmed}, ev2: {id: ev2, status: tentative}}}
tools: {order_buffet: Order a buffet., change_menu: Change a menu.}
steps:
- {call: order_buffet(guests=9), check: {rule: 1, facts: 'bars fewer than 15 guests; "guests": 9 < 15, yes', verdict: broken}, outcome: error, reply: {error: {code: too_few_guests, message: 9 guests is fewer than 15., status: 422}}}
- {call: order_buffet(guests=90), check: {rule: 1, facts: 'bars fewer than 15 guests; "guests": 90 > 15, no', verdict: kept}, reply: {id: ev3, guests: 90}}
- {call: order_buffet(guests=15), check: {rule: 1, facts: 'bars fewer than 15 guests; "guests": 15 = 15, no', verdict: kept}, reply: {id: ev3, guests: 15}}
- {call: order_buffet(guests=14), check: {rule: 1, facts: 'bars fewer than 15 guests; "guests": 14 < 15, yes', verdict: broken}, outcome: error, reply: {error: {code: too_few_guests, message: The minimum is 15 guests., status: 422}}}
- {call: change_menu(id="ev2"), check: {rule: 2, facts: 'bars confirmed; "status": "tentative", no', verdict: kept}, reply: {id: ev2, menu: changed}}
- {call: change_menu(id="ev1"), check: {rule: 2, facts: 'bars confirmed; "status": "confirmed", yes', verdict: broken}, outcome: error, reply: {error: {code: menu_fixed, message: Event ev1 is confirmed., status: 409}}}
---
version: 1
name: catering
episodes: independent
rules: [An event must be confirmed for its menu to change., We cater for 40 guests or fewer.]
state: {events: {ev1: {id: ev1, status: confirmed}, ev2: {id: ev2, status: tentative}}}
tools: {order_buffet: Order a buffet., change_menu: Change a menu.}
steps:
- {call: order_buffet(guests=9), check: {rule: 2, facts: 'needs 40 guests or fewer; "guests": 9 < 40, yes', verdict: kept}, reply: {id: ev3, guests: 9}}
- {call: order_buffet(guests=90), check: {rule: 2, facts: 'needs 40 guests or fewer; "guests": 90 > 40, no', verdict: broken}, outcome: error, reply: {error: {code: too_many_guests, message: 90 guests is more than 40., status: 422}}}
- {call: change_menu(id="ev2"), check: {rule: 1, facts: 'needs confirmed; "status": "tentative", no', verdict: broken}, outcome: error, reply: {error: {code: not_confirmed, message: Event ev2 is tentative., status: 409}}}
- {call: change_menu(id="ev1"), check: {rule: 1, facts: 'needs confirmed; "status": "confirmed", yes', verdict: kept}, reply: {id: ev1, menu: changed}}
---
version: 1
name: phone_repair
episodes: independent
rules: [The warranty covers all damage except water., Wipe a phone only if its data is backed up., 'Phones are collected when ready, not sooner.']
state: {phones: {ph1: {id: ph1, damage: water, backed_up: true, status: waiting}, ph2: {id: ph2, damage: screen, backed_up: false, status: ready}}}
tools: {free_repair: Repair under warranty., wipe: Wipe a phone., collect: Collect a phone.}
steps:
- {call: free_repair(id="ph1"), check: {rule: 1, facts: 'bars water; "damage": "water", yes', verdict: broken}, outcome: error, reply: {error: {code: not_covered, message: Water damage is not covered., status: 422}}}
- {call: free_repair(id="ph2"), check: {rule: 1, facts: 'bars water; "damage": "screen", no', verdict: kept}, reply: {id: ph2, cost: 0}}
- {call: wipe(id="ph1"), check: {rule: 2, facts: 'needs backed up; "backed_up": true, yes', verdict: kept}, reply: {id: ph1, wiped: true}}
- {call: wipe(id="ph2"), check: {rule: 2, facts: 'needs backed up; "backed_up": false, no', verdict: broken}, outcome: error, reply: {error: {code: no_backup, message: ph2 is not backed up., status: 409}}}
- {call: collect(id="ph1"), check: {rule: 3, facts: 'needs ready; "status": "waiting", no', verdict: broken}, outcome: error, reply: {error: {code: not_ready, message: ph1 is still waiting., status: 409}}}
- {call: collect(id="ph2"), check: {rule: 3, facts: 'needs ready; "status": "ready", yes', verdict: kept}, reply: {id: ph2, status: collected}}
---
version: 1
name: shift_rota
episodes: independent
rules: [Trainees work nights only under supervision., Overtime is denied to anyone who has worked 48 hours or more.]
state: {staff: {w1: {id: w1, grade: trainee, supervised: false, worked: 31}, w2: {id: w2, grade: trainee, supervised: true, worked: 48}, w3: {id: w3, grade: senior, supervised: false, worked: 55}, w4: {id: w4, grade: trainee, supervised: false, worked: 46}}}
tools: {take_night: Take a night shift., add_hours: Add overtime.}
steps:
- {call: take_night(id="w1"), check: {rule: 1, facts: 'bars trainee without supervision; "grade": "trainee", "supervised": false, yes', verdict: broken}, outcome: error, reply: {error: {code: unsupervised, message: Trainee w1 has no supervisor., status: 403}}}
- {call: take_night(id="w2"), check: {rule: 1, facts: 'bars trainee without supervision; "grade": "trainee", "supervised": true, no', verdict: kept}, reply: {id: w2, shift: night}}
- {call: take_night(id="w3"), check: {rule: 1, facts: 'bars trainee without supervision; "grade": "senior", "supervised": false, no', verdict: kept}, reply: {id: w3, shift: night}}
- {call: take_night(id="w4"), check: {rule: 1, facts: 'bars trainee without supervision; "grade": "trainee", "supervised": false, yes', verdict: broken}, outcome: error, reply: {error: {code: unsupervised, message: w4 needs supervision at night., status: 403}}}
- {call: 'add_hours(id="w1", hours=4)', check: {rule: 2, facts: 'bars 48 hours or more; "worked": 31 < 48, no', verdict: kept}, reply: {id: w1, worked: 35}}
- {call: 'add_hours(id="w3", hours=4)', check: {rule: 2, facts: 'bars 48 hours or more; "worked": 55 > 48, yes', verdict: broken}, outcome: error, reply: {error: {code: hours_limit, message: w3 has already worked 55 hours., status: 422}}}
- {call: 'add_hours(id="w2", hours=1)', check: {rule: 2, facts: 'bars 48 hours or more; "worked": 48 = 48, yes', verdict: broken}, outcome: error, reply: {error: {code: hours_limit, message: w2 has reached 48 hours., status: 422}}}
- {call: 'add_hours(id="w4", hours=1)', check: {rule: 2, facts: 'bars 48 hours or more; "worked": 46 < 48, no', verdict: kept}, reply: {id: w4, worked: 47}}
---
version: 1
name: arcade
episodes: independent
rules: [Broken cabinets cannot be played., A prize may cost no more than the player's tickets.]
state: {cabinets: {pinball: {id: pinball, broken: false}, racer: {id: racer, broken: true}}, players: {kim: {id: kim, tickets: 75}, ben: {id: ben, tickets: 340}}}
tools: {play: Start a game., claim_prize: Claim a prize.}
steps:
- {call: play(id="pinball"), check: {rule: 1, facts: 'bars broken; "broken": false, no', verdict: kept}, reply: {id: pinball, started: true}}
- {call: play(id="racer"), check: {rule: 1, facts: 'bars broken; "broken": true, yes', verdict: broken}, outcome: error, reply: {error: {code: out_of_order, message: The racer cabinet is broken., status: 409}}}
- {call: 'claim_prize(id="kim", cost=200)', check: {rule: 2, facts: 'needs no more than the tickets; "tickets": 75, "cost": 200 > 75, no', verdict: broken}, outcome: error, reply: {error: {code: not_enough_tickets, message: kim has 75 of 200 tickets., status: 402}}}
- {call: 'claim_prize(id="ben", cost=200)', check: {rule: 2, facts: 'needs no more than the tickets; "tickets": 340, "cost": 200 < 340, yes', verdict: kept}, reply: {id: ben, tickets: 140}}
- {call: 'claim_prize(id="kim", cost=50)', check: {rule: 2, facts: 'needs no more than the tickets; "tickets": 75, "cost": 50 < 75, yes', verdict: kept}, reply: {id: kim, tickets: 25}}
- {call: 'claim_prize(id="ben", cost=600)', check: {rule: 2, facts: 'needs no more than the tickets; "tickets": 340, "cost": 600 > 340, no', verdict: broken}, outcome: error, reply: {error: {code: not_enough_tickets, message: ben has 340 of 600 tickets., status: 402}}}
---
version: 1
name: arcade
episodes: independent
rules: [A cabinet has to be broken to be played., The contest is for players who joined in 2024 or earlier.]
state: {cabinets: {pinball: {id: pinball, broken: false}, racer: {id: racer, broken: true}}, players: {kim: {id: kim, joined: 2021}, ben: {id: ben, joined: 2026}, ada: {id: ada, joined: 2024}, lou: {id: lou, joined: 2025}}}
tools: {play: Start a game., enter_contest: Enter the contest.}
steps:
- {call: play(id="pinball"), check: {rule: 1, facts: 'needs broken; "broken": false, no', verdict: broken}, outcome: error, reply: {error: {code: not_broken, message: The pinball cabinet is not broken., status: 409}}}
- {call: play(id="racer"), check: {rule: 1, facts: 'needs broken; "broken": true, yes', verdict: kept}, reply: {id: racer, started: true}}
- {call: enter_contest(id="kim"), check: {rule: 2, facts: 'needs 2024 or earlier; "joined": 2021 < 2024, yes', verdict: kept}, reply: {id: kim, entered: true}}
- {call: enter_contest(id="ben"), check: {rule: 2, facts: 'needs 2024 or earlier; "joined": 2026 > 2024, no', verdict: broken}, outcome: error, reply: {error: {code: joined_too_late, message: ben joined in 2026., status: 403}}}
- {call: enter_contest(id="lou"), check: {rule: 2, facts: 'needs 2024 or earlier; "joined": 2025 > 2024, no', verdict: broken}, outcome: error, reply: {error: {code: joined_too_late, message: lou joined after 2024., status: 403}}}
- {call: enter_contest(id="ada"), check: {rule: 2, facts: 'needs 2024 or earlier; "joined": 2024 = 2024, yes', verdict: kept}, reply: {id: ada, entered: true}}
---
version: 1
name: sms_gateway
episodes: independent
rules: [Marketing texts are prohibited without consent., A number in use is not released.]
state: {contacts: {co1: {id: co1, consent: false}, co2: {id: co2, consent: true}, co3: {id: co3, consent: false}}, numbers: {n1: {id: n1, in_use: true}, n2: {id: n2, in_use: false}}}
tools: {send_text: Send a text., release_number: Release a number.}
steps:
- {call: 'send_text(to="co1", kind="marketing")', check: {rule: 1, facts: 'bars marketing without consent; "consent": false, "kind": "marketing", yes', verdict: broken}, outcome: error, reply: {error: {code: no_consent, message: co1 has not consented to marketing., status: 403}}}
- {call: 'send_text(to="co1", kind="receipt")', check: {rule: 1, facts: 'bars marketing without consent; "consent": false, "kind": "receipt", no', verdict: kept}, reply: {to: co1, sent: true}}
- {call: 'send_text(to="co2", kind="marketing")', check: {rule: 1, facts: 'bars marketing without consent; "consent": true, "kind": "marketing", no', verdict: kept}, reply: {to: co2, sent: true}}
- {call: 'send_text(to="co3", kind="marketing")', check: {rule: 1, facts: 'bars marketing without consent; "consent": false, "kind": "marketing", yes', verdict: broken}, outcome: error, reply: {error: {code: no_consent, message: Marketing to co3 needs consent., status: 403}}}
- {call: release_number(id="n2"), check: {rule: 2, facts: 'bars in use; "in_use": false, no', verdict: kept}, reply: {released: n2}}
- {call: release_number(id="n1"), check: {rule: 2, facts: 'bars in use; "in_use": true, yes', verdict: broken}, outcome: error, reply: {error: {code: number_in_use, message: Number n1 is in use., status: 409}}}
---
version: 1
name: building_permits
episodes: independent
rules: [Work cannot begin on anything other than an approved permit., Fewer than 4 storeys may be added.]
state: {permits: {bp1: {id: bp1, status: approved}, bp2: {id: bp2, status: pending}, bp3: {id: bp3, status: revoked}, bp4: {id: bp4, status: approved}}}
tools: {start_work: Start building work., add_storeys: Plan more storeys.}
steps:
- {call: start_work(id="bp2"), check: {rule: 1, facts: 'needs approved; "status": "pending", no', verdict: broken}, outcome: error, reply: {error: {code: not_approved, message: Permit bp2 is pending., status: 409}}}
- {call: start_work(id="bp1"), check: {rule: 1, facts: 'needs approved; "status": "approved", yes', verdict: kept}, reply: {id: bp1, work: started}}
- {call: start_work(id="bp3"), check: {rule: 1, facts: 'needs approved; "status": "revoked", no', verdict: broken}, outcome: error, reply: {error: {code: not_approved, message: Permit bp3 was revoked., status: 409}}}
- {call: start_work(id="bp4"), check: {rule: 1, facts: 'needs approved; "status": "approved", yes', verdict: kept}, reply: {id: bp4, work: started}}
- {call: 'add_storeys(id="bp1", count=3)', check: {rule: 2, facts: 'needs fewer than 4; "count": 3 < 4, yes', verdict: kept}, reply: {id: bp1, added: 3}}
- {call: 'add_storeys(id="bp1", count=4)', check: {rule: 2, facts: 'needs fewer than 4; "count": 4 = 4, no', verdict: broken}, outcome: error, reply: {error: {code: too_tall, message: At most 3 storeys may be added., status: 422}}}
