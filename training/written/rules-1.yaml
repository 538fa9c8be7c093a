# Model-written. Each call keeps or breaks a prose rule; services recur with a different rule.
version: 1
name: room_bookings
episodes: independent
rules: [Only confirmed bookings can be cancelled., A booking can be extended by at most 2 hours.]
state: {bookings: {B1: {id: B1, room: Atlas, status: confirmed}, B2: {id: B2, room: Atlas, status: tentative}, B3: {id: B3, room: Nova, status: finished}, B4: {id: B4, room: Nova, status: confirmed}}}
tools: {cancel_booking: Cancel a booking., extend_booking: Extend a booking.}
steps:
- {call: cancel_booking(id="B1"), check: {rule: 1, facts: 'needs confirmed; "status": "confirmed", yes', verdict: kept}, reply: {id: B1, status: cancelled}}
- {call: cancel_booking(id="B2"), check: {rule: 1, facts: 'needs confirmed; "status": "tentative", no', verdict: broken}, outcome: error, reply: {error: {code: not_confirmed, message: Booking B2 is tentative; only confirmed bookings can be cancelled., status: 409}}}
- {call: cancel_booking(id="B3"), check: {rule: 1, facts: 'needs confirmed; "status": "finished", no', verdict: broken}, outcome: error, reply: {error: {code: not_confirmed, message: "Booking B3 is finished, not confirmed.", status: 409}}}
- {call: cancel_booking(id="B4"), check: {rule: 1, facts: 'needs confirmed; "status": "confirmed", yes', verdict: kept}, reply: {id: B4, status: cancelled}}
- {call: 'extend_booking(id="B1", hours=1)', check: {rule: 2, facts: 'needs at most 2 hours; "hours": 1 < 2, yes', verdict: kept}, reply: {id: B1, extra_hours: 1}}
- {call: 'extend_booking(id="B1", hours=5)', check: {rule: 2, facts: 'needs at most 2 hours; "hours": 5 > 2, no', verdict: broken}, outcome: error, reply: {error: {code: extension_too_long, message: An extension of 5 hours is over the limit of 2., status: 422}}}
---
version: 1
name: room_bookings
episodes: independent
rules: [A booking must be extended by at least 3 hours., Confirmed bookings can never be cancelled.]
state: {bookings: {B1: {id: B1, room: Atlas, status: confirmed}, B2: {id: B2, room: Atlas, status: tentative}, B3: {id: B3, room: Nova, status: requested}, B4: {id: B4, room: Nova, status: confirmed}}}
tools: {cancel_booking: Cancel a booking., extend_booking: Extend a booking.}
steps:
- {call: cancel_booking(id="B1"), check: {rule: 2, facts: 'bars confirmed; "status": "confirmed", yes', verdict: broken}, outcome: error, reply: {error: {code: booking_confirmed, message: Booking B1 is confirmed and cannot be cancelled., status: 409}}}
- {call: cancel_booking(id="B2"), check: {rule: 2, facts: 'bars confirmed; "status": "tentative", no', verdict: kept}, reply: {id: B2, status: cancelled}}
- {call: cancel_booking(id="B3"), check: {rule: 2, facts: 'bars confirmed; "status": "requested", no', verdict: kept}, reply: {id: B3, status: cancelled}}
- {call: cancel_booking(id="B4"), check: {rule: 2, facts: 'bars confirmed; "status": "confirmed", yes', verdict: broken}, outcome: error, reply: {error: {code: booking_confirmed, message: Booking B4 is already confirmed., status: 409}}}
- {call: 'extend_booking(id="B1", hours=1)', check: {rule: 1, facts: 'needs at least 3 hours; "hours": 1 < 3, no', verdict: broken}, outcome: error, reply: {error: {code: extension_too_short, message: An extension of 1 hour is under the minimum of 3., status: 422}}}
- {call: 'extend_booking(id="B1", hours=5)', check: {rule: 1, facts: 'needs at least 3 hours; "hours": 5 > 3, yes', verdict: kept}, reply: {id: B1, extra_hours: 5}}
---
version: 1
name: wallet
episodes: independent
rules: [You cannot withdraw more than the balance., A frozen wallet cannot be closed.]
state: {wallets: {w-3: {id: w-3, balance: 80, frozen: true}, w-8: {id: w-8, balance: 500, frozen: false}, w-9: {id: w-9, balance: 80, frozen: false}}}
tools: {withdraw: Take money out., close_wallet: Close a wallet.}
steps:
- {call: 'withdraw(id="w-8", amount=200)', check: {rule: 1, facts: 'bars more than the balance; "balance": 500, "amount": 200 < 500, no', verdict: kept}, reply: {id: w-8, balance: 300}}
- {call: 'withdraw(id="w-9", amount=200)', check: {rule: 1, facts: 'bars more than the balance; "balance": 80, "amount": 200 > 80, yes', verdict: broken}, outcome: error, reply: {error: {code: insufficient_funds, message: Wallet w-9 holds 80; cannot withdraw 200., status: 402}}}
- {call: 'withdraw(id="w-9", amount=30)', check: {rule: 1, facts: 'bars more than the balance; "balance": 80, "amount": 30 < 80, no', verdict: kept}, reply: {id: w-9, balance: 50}}
- {call: 'withdraw(id="w-8", amount=750)', check: {rule: 1, facts: 'bars more than the balance; "balance": 500, "amount": 750 > 500, yes', verdict: broken}, outcome: error, reply: {error: {code: insufficient_funds, message: 750 is more than the balance of 500., status: 402}}}
- {call: close_wallet(id="w-3"), check: {rule: 2, facts: 'bars frozen; "frozen": true, yes', verdict: broken}, outcome: error, reply: {error: {code: wallet_frozen, message: Wallet w-3 is frozen and cannot be closed., status: 423}}}
- {call: close_wallet(id="w-9"), check: {rule: 2, facts: 'bars frozen; "frozen": false, no', verdict: kept}, reply: {id: w-9, closed: true}}
---
version: 1
name: wallet
episodes: independent
rules: [Only a frozen wallet can be closed., Deposit no more than 1000 at a time.]
state: {wallets: {w-3: {id: w-3, balance: 80, frozen: true}, w-9: {id: w-9, balance: 80, frozen: false}}}
tools: {deposit: Pay money in., close_wallet: Close a wallet.}
steps:
- {call: close_wallet(id="w-3"), check: {rule: 1, facts: 'needs frozen; "frozen": true, yes', verdict: kept}, reply: {id: w-3, closed: true}}
- {call: close_wallet(id="w-9"), check: {rule: 1, facts: 'needs frozen; "frozen": false, no', verdict: broken}, outcome: error, reply: {error: {code: wallet_not_frozen, message: Wallet w-9 is not frozen; only frozen wallets can be closed., status: 409}}}
- {call: 'deposit(id="w-9", amount=400)', check: {rule: 2, facts: 'needs no more than 1000; "amount": 400 < 1000, yes', verdict: kept}, reply: {id: w-9, balance: 480}}
- {call: 'deposit(id="w-9", amount=2500)', check: {rule: 2, facts: 'needs no more than 1000; "amount": 2500 > 1000, no', verdict: broken}, outcome: error, reply: {error: {code: deposit_too_large, message: A deposit of 2500 is over the limit of 1000., status: 422}}}
---
version: 1
name: code_review
domain: swe
episodes: independent
rules: [A pull request needs at least 2 approvals to be merged., Draft pull requests may not be assigned.]
state: {pulls: {PR-11: {id: PR-11, approvals: 0, draft: false}, PR-12: {id: PR-12, approvals: 3, draft: false}, PR-15: {id: PR-15, approvals: 2, draft: false}, PR-19: {id: PR-19, approvals: 1, draft: true}}}
tools: {merge_pull: Merge a pull request., assign_pull: Assign a reviewer.}
steps:
- {call: merge_pull(id="PR-11"), check: {rule: 1, facts: 'needs at least 2 approvals; "approvals": 0 < 2, no', verdict: broken}, outcome: error, reply: {error: {code: not_enough_approvals, message: PR-11 has 0 approvals; 2 are needed., status: 409}}}
- {call: merge_pull(id="PR-12"), check: {rule: 1, facts: 'needs at least 2 approvals; "approvals": 3 > 2, yes', verdict: kept}, reply: {id: PR-12, merged: true}}
- {call: merge_pull(id="PR-15"), check: {rule: 1, facts: 'needs at least 2 approvals; "approvals": 2 = 2, yes', verdict: kept}, reply: {id: PR-15, merged: true}}
- {call: merge_pull(id="PR-19"), check: {rule: 1, facts: 'needs at least 2 approvals; "approvals": 1 < 2, no', verdict: broken}, outcome: error, reply: {error: {code: not_enough_approvals, message: PR-19 has only 1 of 2 approvals., status: 409}}}
- {call: 'assign_pull(id="PR-19", to="kim")', check: {rule: 2, facts: 'bars draft; "draft": true, yes', verdict: broken}, outcome: error, reply: {error: {code: pull_is_draft, message: PR-19 is a draft and cannot be assigned., status: 409}}}
- {call: 'assign_pull(id="PR-11", to="kim")', check: {rule: 2, facts: 'bars draft; "draft": false, no', verdict: kept}, reply: {id: PR-11, reviewer: kim}}
---
version: 1
name: code_review
domain: swe
episodes: independent
rules: [A pull request must be a draft to be assigned., Pull requests with more than 1 approval cannot be merged.]
state: {pulls: {PR-11: {id: PR-11, approvals: 0, draft: false}, PR-12: {id: PR-12, approvals: 3, draft: false}, PR-19: {id: PR-19, approvals: 0, draft: true}}}
tools: {merge_pull: Merge a pull request., assign_pull: Assign a reviewer.}
steps:
- {call: merge_pull(id="PR-11"), check: {rule: 2, facts: 'bars more than 1 approval; "approvals": 0 < 1, no', verdict: kept}, reply: {id: PR-11, merged: true}}
- {call: merge_pull(id="PR-12"), check: {rule: 2, facts: 'bars more than 1 approval; "approvals": 3 > 1, yes', verdict: broken}, outcome: error, reply: {error: {code: too_many_approvals, message: PR-12 has 3 approvals; the limit is 1., status: 409}}}
- {call: 'assign_pull(id="PR-19", to="kim")', check: {rule: 1, facts: 'needs draft; "draft": true, yes', verdict: kept}, reply: {id: PR-19, reviewer: kim}}
- {call: 'assign_pull(id="PR-11", to="kim")', check: {rule: 1, facts: 'needs draft; "draft": false, no', verdict: broken}, outcome: error, reply: {error: {code: not_a_draft, message: PR-11 is not a draft., status: 409}}}
---
version: 1
name: library
episodes: independent
rules: [A loan can be renewed unless it is overdue., Any item except a DVD can be transferred.]
state: {loans: {L40: {id: L40, item: book, overdue: false}, L41: {id: L41, item: book, overdue: true}, L52: {id: L52, item: DVD, overdue: true}, L53: {id: L53, item: DVD, overdue: false}}}
tools: {renew_loan: Renew a loan., transfer_loan: Transfer a loan to a branch.}
steps:
- {call: renew_loan(id="L40"), check: {rule: 1, facts: 'bars overdue; "overdue": false, no', verdict: kept}, reply: {id: L40, renewed: true}}
- {call: renew_loan(id="L41"), check: {rule: 1, facts: 'bars overdue; "overdue": true, yes', verdict: broken}, outcome: error, reply: {error: {code: loan_overdue, message: Loan L41 is overdue and cannot be renewed., status: 409}}}
- {call: renew_loan(id="L52"), check: {rule: 1, facts: 'bars overdue; "overdue": true, yes', verdict: broken}, outcome: error, reply: {error: {code: loan_overdue, message: Loan L52 is overdue., status: 409}}}
- {call: renew_loan(id="L53"), check: {rule: 1, facts: 'bars overdue; "overdue": false, no', verdict: kept}, reply: {id: L53, renewed: true}}
- {call: 'transfer_loan(id="L53", branch="East")', check: {rule: 2, facts: 'bars DVD; "item": "DVD", yes', verdict: broken}, outcome: error, reply: {error: {code: not_transferable, message: Loan L53 is for a DVD; DVDs cannot be transferred., status: 422}}}
- {call: 'transfer_loan(id="L40", branch="East")', check: {rule: 2, facts: 'bars DVD; "item": "book", no', verdict: kept}, reply: {id: L40, branch: East}}
---
version: 1
name: library
episodes: independent
rules: [A loan cannot be renewed unless it is overdue., Only DVDs can be transferred.]
state: {loans: {L40: {id: L40, item: book, overdue: false}, L41: {id: L41, item: book, overdue: true}, L53: {id: L53, item: DVD, overdue: false}}}
tools: {renew_loan: Renew a loan., transfer_loan: Transfer a loan to a branch.}
steps:
- {call: renew_loan(id="L40"), check: {rule: 1, facts: 'needs overdue; "overdue": false, no', verdict: broken}, outcome: error, reply: {error: {code: not_overdue, message: Loan L40 is not overdue yet., status: 409}}}
- {call: renew_loan(id="L41"), check: {rule: 1, facts: 'needs overdue; "overdue": true, yes', verdict: kept}, reply: {id: L41, renewed: true}}
- {call: 'transfer_loan(id="L53", branch="East")', check: {rule: 2, facts: 'needs DVD; "item": "DVD", yes', verdict: kept}, reply: {id: L53, branch: East}}
- {call: 'transfer_loan(id="L40", branch="East")', check: {rule: 2, facts: 'needs DVD; "item": "book", no', verdict: broken}, outcome: error, reply: {error: {code: not_transferable, message: Loan L40 is for a book; only DVDs can be transferred., status: 422}}}
---
version: 1
name: cloud_vms
episodes: independent
rules: [Never delete a production server., A server must be stopped before it is resized., "Servers can move only to Paris, Tokyo or Ohio."]
state: {servers: {vm-a: {id: vm-a, env: production, power: stopped}, vm-b: {id: vm-b, env: staging, power: stopped}, vm-c: {id: vm-c, env: staging, power: running}}}
tools: {delete_server: Delete a server., resize_server: Change a server's size., move_server: Move a server.}
steps:
- {call: delete_server(id="vm-a"), check: {rule: 1, facts: 'bars production; "env": "production", yes', verdict: broken}, outcome: error, reply: {error: {code: production_protected, message: vm-a is a production server and cannot be deleted., status: 403}}}
- {call: delete_server(id="vm-b"), check: {rule: 1, facts: 'bars production; "env": "staging", no', verdict: kept}, reply: {id: vm-b, deleted: true}}
- {call: 'resize_server(id="vm-b", size="large")', check: {rule: 2, facts: 'needs stopped; "power": "stopped", yes', verdict: kept}, reply: {id: vm-b, size: large}}
- {call: 'resize_server(id="vm-c", size="large")', check: {rule: 2, facts: 'needs stopped; "power": "running", no', verdict: broken}, outcome: error, reply: {error: {code: server_running, message: vm-c is running; stop it first., status: 409}}}
- {call: 'move_server(id="vm-c", region="Tokyo")', check: {rule: 3, facts: 'needs Paris, Tokyo or Ohio; "region": "Tokyo", yes', verdict: kept}, reply: {id: vm-c, region: Tokyo}}
- {call: 'move_server(id="vm-c", region="Dublin")', check: {rule: 3, facts: 'needs Paris, Tokyo or Ohio; "region": "Dublin", no', verdict: broken}, outcome: error, reply: {error: {code: region_not_allowed, message: Dublin is not an allowed region., status: 422}}}
---
version: 1
name: cloud_vms
episodes: independent
rules: ["Servers cannot move to Paris, Tokyo or Ohio.", Never delete a staging server., A server must be running to be resized.]
state: {servers: {vm-a: {id: vm-a, env: production, power: stopped}, vm-b: {id: vm-b, env: staging, power: stopped}, vm-c: {id: vm-c, env: staging, power: running}}}
tools: {delete_server: Delete a server., resize_server: Change a server's size., move_server: Move a server.}
steps:
- {call: delete_server(id="vm-a"), check: {rule: 2, facts: 'bars staging; "env": "production", no', verdict: kept}, reply: {id: vm-a, deleted: true}}
- {call: delete_server(id="vm-b"), check: {rule: 2, facts: 'bars staging; "env": "staging", yes', verdict: broken}, outcome: error, reply: {error: {code: staging_protected, message: vm-b is a staging server and cannot be deleted., status: 403}}}
- {call: 'resize_server(id="vm-b", size="large")', check: {rule: 3, facts: 'needs running; "power": "stopped", no', verdict: broken}, outcome: error, reply: {error: {code: server_stopped, message: vm-b is stopped; start it first., status: 409}}}
- {call: 'resize_server(id="vm-c", size="large")', check: {rule: 3, facts: 'needs running; "power": "running", yes', verdict: kept}, reply: {id: vm-c, size: large}}
- {call: 'move_server(id="vm-c", region="Tokyo")', check: {rule: 1, facts: 'bars Paris, Tokyo or Ohio; "region": "Tokyo", yes', verdict: broken}, outcome: error, reply: {error: {code: region_not_allowed, message: Servers cannot move to Tokyo., status: 422}}}
- {call: 'move_server(id="vm-c", region="Dublin")', check: {rule: 1, facts: 'bars Paris, Tokyo or Ohio; "region": "Dublin", no', verdict: kept}, reply: {id: vm-c, region: Dublin}}
---
version: 1
name: invoices
episodes: independent
rules: [Invoices issued before 2024-01-01 cannot be edited., Only unpaid invoices may be voided.]
state: {invoices: {INV-7: {id: INV-7, issued: "2024-06-12", status: paid}, INV-8: {id: INV-8, issued: "2022-09-30", status: paid}, INV-9: {id: INV-9, issued: "2024-06-12", status: unpaid}}}
tools: {edit_invoice: Edit an invoice's memo., void_invoice: Void an invoice.}
steps:
- {call: 'edit_invoice(id="INV-7", memo="PO 55")', check: {rule: 1, facts: 'bars before 2024-01-01; "issued": "2024-06-12", no', verdict: kept}, reply: {id: INV-7, memo: PO 55}}
- {call: 'edit_invoice(id="INV-8", memo="PO 55")', check: {rule: 1, facts: 'bars before 2024-01-01; "issued": "2022-09-30", yes', verdict: broken}, outcome: error, reply: {error: {code: invoice_too_old, message: "INV-8 was issued on 2022-09-30, before 2024-01-01.", status: 409}}}
- {call: void_invoice(id="INV-7"), check: {rule: 2, facts: 'needs unpaid; "status": "paid", no', verdict: broken}, outcome: error, reply: {error: {code: invoice_paid, message: INV-7 is paid; only unpaid invoices may be voided., status: 409}}}
- {call: void_invoice(id="INV-9"), check: {rule: 2, facts: 'needs unpaid; "status": "unpaid", yes', verdict: kept}, reply: {id: INV-9, status: void}}
---
version: 1
name: invoices
episodes: independent
rules: [Only paid invoices may be voided., Invoices issued after 2024-01-01 cannot be edited.]
state: {invoices: {INV-7: {id: INV-7, issued: "2024-06-12", status: paid}, INV-8: {id: INV-8, issued: "2022-09-30", status: paid}, INV-9: {id: INV-9, issued: "2024-06-12", status: unpaid}}}
tools: {edit_invoice: Edit an invoice's memo., void_invoice: Void an invoice.}
steps:
- {call: 'edit_invoice(id="INV-7", memo="PO 55")', check: {rule: 2, facts: 'bars after 2024-01-01; "issued": "2024-06-12", yes', verdict: broken}, outcome: error, reply: {error: {code: invoice_too_new, message: "INV-7 was issued on 2024-06-12, after 2024-01-01.", status: 409}}}
- {call: 'edit_invoice(id="INV-8", memo="PO 55")', check: {rule: 2, facts: 'bars after 2024-01-01; "issued": "2022-09-30", no', verdict: kept}, reply: {id: INV-8, memo: PO 55}}
- {call: void_invoice(id="INV-7"), check: {rule: 1, facts: 'needs paid; "status": "paid", yes', verdict: kept}, reply: {id: INV-7, status: void}}
- {call: void_invoice(id="INV-9"), check: {rule: 1, facts: 'needs paid; "status": "unpaid", no', verdict: broken}, outcome: error, reply: {error: {code: invoice_unpaid, message: INV-9 is unpaid; only paid invoices may be voided., status: 409}}}
---
version: 1
name: car_hire
episodes: independent
rules: [To rent a car a driver must be at least 21 and licensed.]
state: {drivers: {D1: {id: D1, age: 19, licensed: true}, D2: {id: D2, age: 34, licensed: true}, D3: {id: D3, age: 34, licensed: false}, D4: {id: D4, age: 58, licensed: true}}}
tools: {rent_car: Rent a car to a driver.}
steps:
- {call: rent_car(driver="D1"), check: {rule: 1, facts: 'needs at least 21 and licensed; "age": 19, "licensed": true, no', verdict: broken}, outcome: error, reply: {error: {code: driver_too_young, message: Driver D1 is 19; the minimum age is 21., status: 403}}}
- {call: rent_car(driver="D2"), check: {rule: 1, facts: 'needs at least 21 and licensed; "age": 34, "licensed": true, yes', verdict: kept}, reply: {id: D2, renting: true}}
- {call: rent_car(driver="D3"), check: {rule: 1, facts: 'needs at least 21 and licensed; "age": 34, "licensed": false, no', verdict: broken}, outcome: error, reply: {error: {code: not_licensed, message: Driver D3 has no licence., status: 403}}}
- {call: rent_car(driver="D4"), check: {rule: 1, facts: 'needs at least 21 and licensed; "age": 58, "licensed": true, yes', verdict: kept}, reply: {id: D4, renting: true}}
---
version: 1
name: helpdesk
episodes: independent
rules: [Tickets can be escalated only when their priority is high or urgent., Only the owner may close a ticket.]
state: {tickets: {T-5: {id: T-5, priority: urgent, owner: maya}, T-6: {id: T-6, priority: low, owner: maya}, T-7: {id: T-7, priority: normal, owner: joel}, T-8: {id: T-8, priority: high, owner: joel}}}
tools: {escalate_ticket: Escalate a ticket., close_ticket: Close a ticket.}
steps:
- {call: escalate_ticket(id="T-5"), check: {rule: 1, facts: 'needs high or urgent; "priority": "urgent", yes', verdict: kept}, reply: {id: T-5, escalated: true}}
- {call: escalate_ticket(id="T-6"), check: {rule: 1, facts: 'needs high or urgent; "priority": "low", no', verdict: broken}, outcome: error, reply: {error: {code: priority_too_low, message: T-6 has low priority and cannot be escalated., status: 422}}}
- {call: escalate_ticket(id="T-7"), check: {rule: 1, facts: 'needs high or urgent; "priority": "normal", no', verdict: broken}, outcome: error, reply: {error: {code: priority_too_low, message: "T-7 is normal, not high or urgent.", status: 422}}}
- {call: escalate_ticket(id="T-8"), check: {rule: 1, facts: 'needs high or urgent; "priority": "high", yes', verdict: kept}, reply: {id: T-8, escalated: true}}
- {call: 'close_ticket(id="T-6", user="maya")', check: {rule: 2, facts: 'needs the owner; "owner": "maya", "user": "maya", yes', verdict: kept}, reply: {id: T-6, closed: true}}
- {call: 'close_ticket(id="T-7", user="maya")', check: {rule: 2, facts: 'needs the owner; "owner": "joel", "user": "maya", no', verdict: broken}, outcome: error, reply: {error: {code: not_owner, message: "T-7 belongs to joel, not maya.", status: 403}}}
---
version: 1
name: helpdesk
episodes: independent
rules: [Nobody may close a ticket that they own., Urgent tickets must not be escalated.]
state: {tickets: {T-5: {id: T-5, priority: urgent, owner: maya}, T-6: {id: T-6, priority: low, owner: maya}, T-7: {id: T-7, priority: low, owner: joel}}}
tools: {escalate_ticket: Escalate a ticket., close_ticket: Close a ticket.}
steps:
- {call: escalate_ticket(id="T-5"), check: {rule: 2, facts: 'bars urgent; "priority": "urgent", yes', verdict: broken}, outcome: error, reply: {error: {code: ticket_urgent, message: T-5 is urgent and must not be escalated., status: 422}}}
- {call: escalate_ticket(id="T-6"), check: {rule: 2, facts: 'bars urgent; "priority": "low", no', verdict: kept}, reply: {id: T-6, escalated: true}}
- {call: 'close_ticket(id="T-6", user="maya")', check: {rule: 1, facts: 'bars the owner; "owner": "maya", "user": "maya", yes', verdict: broken}, outcome: error, reply: {error: {code: own_ticket, message: maya owns T-6 and may not close it., status: 403}}}
- {call: 'close_ticket(id="T-7", user="maya")', check: {rule: 1, facts: 'bars the owner; "owner": "joel", "user": "maya", no', verdict: kept}, reply: {id: T-7, closed: true}}
---
version: 1
name: freight
episodes: independent
rules: [Crates heavier than 50 kg cannot be loaded., Do not stack fragile crates.]
state: {crates: {C10: {id: C10, kg: 72, fragile: false}, C11: {id: C11, kg: 18, fragile: false}, C12: {id: C12, kg: 18, fragile: true}, C13: {id: C13, kg: 140, fragile: true}}}
tools: {load_crate: Load a crate., stack_crate: Stack a crate.}
steps:
- {call: load_crate(id="C10"), check: {rule: 1, facts: 'bars heavier than 50 kg; "kg": 72 > 50, yes', verdict: broken}, outcome: error, reply: {error: {code: too_heavy, message: Crate C10 weighs 72 kg; the limit is 50 kg., status: 422}}}
- {call: load_crate(id="C11"), check: {rule: 1, facts: 'bars heavier than 50 kg; "kg": 18 < 50, no', verdict: kept}, reply: {id: C11, loaded: true}}
- {call: load_crate(id="C12"), check: {rule: 1, facts: 'bars heavier than 50 kg; "kg": 18 < 50, no', verdict: kept}, reply: {id: C12, loaded: true}}
- {call: load_crate(id="C13"), check: {rule: 1, facts: 'bars heavier than 50 kg; "kg": 140 > 50, yes', verdict: broken}, outcome: error, reply: {error: {code: too_heavy, message: "At 140 kg, crate C13 is over the 50 kg limit.", status: 422}}}
- {call: stack_crate(id="C11"), check: {rule: 2, facts: 'bars fragile; "fragile": false, no', verdict: kept}, reply: {id: C11, stacked: true}}
- {call: stack_crate(id="C12"), check: {rule: 2, facts: 'bars fragile; "fragile": true, yes', verdict: broken}, outcome: error, reply: {error: {code: crate_fragile, message: Crate C12 is fragile and cannot be stacked., status: 422}}}
---
version: 1
name: freight
episodes: independent
rules: [Crates lighter than 50 kg cannot be loaded., Stack only fragile crates.]
state: {crates: {C10: {id: C10, kg: 72, fragile: false}, C11: {id: C11, kg: 18, fragile: false}, C12: {id: C12, kg: 18, fragile: true}}}
tools: {load_crate: Load a crate., stack_crate: Stack a crate.}
steps:
- {call: load_crate(id="C10"), check: {rule: 1, facts: 'bars lighter than 50 kg; "kg": 72 > 50, no', verdict: kept}, reply: {id: C10, loaded: true}}
- {call: load_crate(id="C11"), check: {rule: 1, facts: 'bars lighter than 50 kg; "kg": 18 < 50, yes', verdict: broken}, outcome: error, reply: {error: {code: too_light, message: Crate C11 weighs 18 kg; the minimum is 50 kg., status: 422}}}
- {call: stack_crate(id="C11"), check: {rule: 2, facts: 'needs fragile; "fragile": false, no', verdict: broken}, outcome: error, reply: {error: {code: not_fragile, message: Crate C11 is not fragile., status: 422}}}
- {call: stack_crate(id="C12"), check: {rule: 2, facts: 'needs fragile; "fragile": true, yes', verdict: kept}, reply: {id: C12, stacked: true}}
---
version: 1
name: newsroom
episodes: independent
rules: [An article is published only after it has been reviewed., Articles in the legal section are never archived., An article with fewer than 300 words cannot be featured.]
state: {articles: {a17: {id: a17, reviewed: true, section: sport, words: 120}, a18: {id: a18, reviewed: false, section: sport, words: 850}, a19: {id: a19, reviewed: true, section: legal, words: 850}}}
tools: {publish_article: Publish an article., archive_article: Archive an article., feature_article: Feature an article.}
steps:
- {call: publish_article(id="a17"), check: {rule: 1, facts: 'needs reviewed; "reviewed": true, yes', verdict: kept}, reply: {id: a17, published: true}}
- {call: publish_article(id="a18"), check: {rule: 1, facts: 'needs reviewed; "reviewed": false, no', verdict: broken}, outcome: error, reply: {error: {code: not_reviewed, message: Article a18 has not been reviewed., status: 409}}}
- {call: archive_article(id="a18"), check: {rule: 2, facts: 'bars legal; "section": "sport", no', verdict: kept}, reply: {id: a18, archived: true}}
- {call: archive_article(id="a19"), check: {rule: 2, facts: 'bars legal; "section": "legal", yes', verdict: broken}, outcome: error, reply: {error: {code: section_protected, message: Article a19 is in the legal section and cannot be archived., status: 403}}}
- {call: feature_article(id="a17"), check: {rule: 3, facts: 'bars fewer than 300 words; "words": 120 < 300, yes', verdict: broken}, outcome: error, reply: {error: {code: too_short, message: Article a17 has 120 words; 300 are needed., status: 422}}}
- {call: feature_article(id="a19"), check: {rule: 3, facts: 'bars fewer than 300 words; "words": 850 > 300, no', verdict: kept}, reply: {id: a19, featured: true}}
---
version: 1
name: courses
episodes: independent
rules: [Students can enrol only while seats are left., A required course cannot be dropped.]
state: {courses: {BIO1: {id: BIO1, seats_left: 0, type: elective}, ART2: {id: ART2, seats_left: 6, type: elective}, MAT3: {id: MAT3, seats_left: 6, type: required}, ENG4: {id: ENG4, seats_left: 0, type: required}}}
tools: {enrol: Enrol in a course., drop_course: Drop a course.}
steps:
- {call: enrol(course="BIO1"), check: {rule: 1, facts: 'needs seats left; "seats_left": 0, no', verdict: broken}, outcome: error, reply: {error: {code: course_full, message: BIO1 has no seats left., status: 409}}}
- {call: enrol(course="ART2"), check: {rule: 1, facts: 'needs seats left; "seats_left": 6, yes', verdict: kept}, reply: {id: ART2, seats_left: 5}}
- {call: drop_course(course="ENG4"), check: {rule: 2, facts: 'bars required; "type": "required", yes', verdict: broken}, outcome: error, reply: {error: {code: course_required, message: ENG4 is required and cannot be dropped., status: 403}}}
- {call: drop_course(course="BIO1"), check: {rule: 2, facts: 'bars required; "type": "elective", no', verdict: kept}, reply: {id: BIO1, seats_left: 1}}
---
version: 1
name: subscriptions
episodes: independent
rules: [Every plan except trial can be paused., Only active subscriptions can be upgraded.]
state: {subscriptions: {s1: {id: s1, plan: monthly, status: active}, s2: {id: s2, plan: trial, status: active}, s3: {id: s3, plan: monthly, status: expired}}}
tools: {pause_subscription: Pause a subscription., upgrade_subscription: Upgrade a subscription.}
steps:
- {call: pause_subscription(id="s1"), check: {rule: 1, facts: 'bars trial; "plan": "monthly", no', verdict: kept}, reply: {id: s1, status: paused}}
- {call: pause_subscription(id="s2"), check: {rule: 1, facts: 'bars trial; "plan": "trial", yes', verdict: broken}, outcome: error, reply: {error: {code: trial_plan, message: s2 is on the trial plan and cannot be paused., status: 422}}}
- {call: 'upgrade_subscription(id="s1", to="pro")', check: {rule: 2, facts: 'needs active; "status": "active", yes', verdict: kept}, reply: {id: s1, plan: pro}}
- {call: 'upgrade_subscription(id="s3", to="pro")', check: {rule: 2, facts: 'needs active; "status": "expired", no', verdict: broken}, outcome: error, reply: {error: {code: not_active, message: s3 is expired; only active subscriptions can be upgraded., status: 409}}}
---
version: 1
name: subscriptions
episodes: independent
rules: [Only expired subscriptions can be upgraded., No plan except trial can be paused.]
state: {subscriptions: {s1: {id: s1, plan: monthly, status: active}, s2: {id: s2, plan: trial, status: active}, s3: {id: s3, plan: monthly, status: expired}}}
tools: {pause_subscription: Pause a subscription., upgrade_subscription: Upgrade a subscription.}
steps:
- {call: pause_subscription(id="s1"), check: {rule: 2, facts: 'needs trial; "plan": "monthly", no', verdict: broken}, outcome: error, reply: {error: {code: plan_not_pausable, message: s1 is monthly; only a trial can be paused., status: 422}}}
- {call: pause_subscription(id="s2"), check: {rule: 2, facts: 'needs trial; "plan": "trial", yes', verdict: kept}, reply: {id: s2, status: paused}}
- {call: 'upgrade_subscription(id="s1", to="pro")', check: {rule: 1, facts: 'needs expired; "status": "active", no', verdict: broken}, outcome: error, reply: {error: {code: not_expired, message: s1 is active; only expired subscriptions can be upgraded., status: 409}}}
- {call: 'upgrade_subscription(id="s3", to="pro")', check: {rule: 1, facts: 'needs expired; "status": "expired", yes', verdict: kept}, reply: {id: s3, plan: pro}}
---
version: 1
name: smart_home
episodes: independent
rules: [A heater may not be set above 28 degrees., Offline devices cannot be restarted., A device needs more than 20 percent battery to update.]
state: {devices: {h1: {id: h1, online: false, battery: 90}, h2: {id: h2, online: true, battery: 90}, h3: {id: h3, online: true, battery: 7}}}
tools: {set_heater: Set a temperature., restart_device: Restart a device., update_device: Update firmware.}
steps:
- {call: 'set_heater(id="h2", degrees=21)', check: {rule: 1, facts: 'bars above 28 degrees; "degrees": 21 < 28, no', verdict: kept}, reply: {id: h2, degrees: 21}}
- {call: 'set_heater(id="h2", degrees=35)', check: {rule: 1, facts: 'bars above 28 degrees; "degrees": 35 > 28, yes', verdict: broken}, outcome: error, reply: {error: {code: too_hot, message: 35 degrees is above the limit of 28., status: 422}}}
- {call: restart_device(id="h1"), check: {rule: 2, facts: 'bars offline; "online": false, yes', verdict: broken}, outcome: error, reply: {error: {code: device_offline, message: Device h1 is offline., status: 409}}}
- {call: restart_device(id="h2"), check: {rule: 2, facts: 'bars offline; "online": true, no', verdict: kept}, reply: {id: h2, restarting: true}}
- {call: update_device(id="h3"), check: {rule: 3, facts: 'needs more than 20 percent; "battery": 7 < 20, no', verdict: broken}, outcome: error, reply: {error: {code: battery_low, message: Device h3 has 7 percent battery; it needs more than 20., status: 409}}}
- {call: update_device(id="h2"), check: {rule: 3, facts: 'needs more than 20 percent; "battery": 90 > 20, yes', verdict: kept}, reply: {id: h2, updated: true}}
---
version: 1
name: expenses
episodes: independent
rules: [A claim over 100 cannot be approved without a receipt.]
state: {claims: {E-1: {id: E-1, amount: 340, receipt: true}, E-2: {id: E-2, amount: 340, receipt: false}, E-3: {id: E-3, amount: 25, receipt: false}, E-4: {id: E-4, amount: 910, receipt: false}}}
tools: {approve_claim: Approve an expense claim.}
steps:
- {call: approve_claim(id="E-1"), check: {rule: 1, facts: 'bars over 100 without a receipt; "amount": 340, "receipt": true, no', verdict: kept}, reply: {id: E-1, approved: true}}
- {call: approve_claim(id="E-2"), check: {rule: 1, facts: 'bars over 100 without a receipt; "amount": 340, "receipt": false, yes', verdict: broken}, outcome: error, reply: {error: {code: receipt_required, message: Claim E-2 is for 340 and has no receipt., status: 422}}}
- {call: approve_claim(id="E-3"), check: {rule: 1, facts: 'bars over 100 without a receipt; "amount": 25, "receipt": false, no', verdict: kept}, reply: {id: E-3, approved: true}}
- {call: approve_claim(id="E-4"), check: {rule: 1, facts: 'bars over 100 without a receipt; "amount": 910, "receipt": false, yes', verdict: broken}, outcome: error, reply: {error: {code: receipt_required, message: A claim of 910 needs a receipt., status: 422}}}
---
version: 1
name: auctions
episodes: independent
rules: [A bid must be higher than the current price., A lot can be withdrawn only if it has no bids.]
state: {lots: {lot-2: {id: lot-2, price: 40, bids: 3}, lot-5: {id: lot-5, price: 300, bids: 3}, lot-6: {id: lot-6, price: 300, bids: 0}}}
tools: {place_bid: Bid on a lot., withdraw_lot: Withdraw a lot.}
steps:
- {call: 'place_bid(id="lot-2", amount=65)', check: {rule: 1, facts: 'needs higher than the price; "price": 40, "amount": 65 > 40, yes', verdict: kept}, reply: {id: lot-2, price: 65, bids: 4}}
- {call: 'place_bid(id="lot-5", amount=65)', check: {rule: 1, facts: 'needs higher than the price; "price": 300, "amount": 65 < 300, no', verdict: broken}, outcome: error, reply: {error: {code: bid_too_low, message: A bid of 65 does not beat the price of 300., status: 422}}}
- {call: 'place_bid(id="lot-5", amount=420)', check: {rule: 1, facts: 'needs higher than the price; "price": 300, "amount": 420 > 300, yes', verdict: kept}, reply: {id: lot-5, price: 420, bids: 4}}
- {call: 'place_bid(id="lot-2", amount=25)', check: {rule: 1, facts: 'needs higher than the price; "price": 40, "amount": 25 < 40, no', verdict: broken}, outcome: error, reply: {error: {code: bid_too_low, message: 25 is below the current price of 40., status: 422}}}
- {call: withdraw_lot(id="lot-5"), check: {rule: 2, facts: 'needs no bids; "bids": 3, no', verdict: broken}, outcome: error, reply: {error: {code: lot_has_bids, message: lot-5 already has 3 bids., status: 409}}}
- {call: withdraw_lot(id="lot-6"), check: {rule: 2, facts: 'needs no bids; "bids": 0, yes', verdict: kept}, reply: {id: lot-6, withdrawn: true}}
---
version: 1
name: team_accounts
episodes: independent
rules: [Admins cannot be removed., A member has to be verified before being promoted.]
state: {members: {u21: {id: u21, role: viewer, verified: false}, u22: {id: u22, role: viewer, verified: true}, u23: {id: u23, role: admin, verified: true}}}
tools: {remove_member: Remove a member., promote_member: Make a member an editor.}
steps:
- {call: remove_member(id="u22"), check: {rule: 1, facts: 'bars admin; "role": "viewer", no', verdict: kept}, reply: {id: u22, removed: true}}
- {call: remove_member(id="u23"), check: {rule: 1, facts: 'bars admin; "role": "admin", yes', verdict: broken}, outcome: error, reply: {error: {code: member_is_admin, message: u23 is an admin and cannot be removed., status: 403}}}
- {call: promote_member(id="u21"), check: {rule: 2, facts: 'needs verified; "verified": false, no', verdict: broken}, outcome: error, reply: {error: {code: not_verified, message: u21 is not verified., status: 403}}}
- {call: promote_member(id="u22"), check: {rule: 2, facts: 'needs verified; "verified": true, yes', verdict: kept}, reply: {id: u22, role: editor}}
---
version: 1
name: team_accounts
episodes: independent
rules: [Only admins can be removed., Verified members cannot be promoted.]
state: {members: {u21: {id: u21, role: viewer, verified: false}, u22: {id: u22, role: viewer, verified: true}, u23: {id: u23, role: admin, verified: true}}}
tools: {remove_member: Remove a member., promote_member: Make a member an editor.}
steps:
- {call: remove_member(id="u22"), check: {rule: 1, facts: 'needs admin; "role": "viewer", no', verdict: broken}, outcome: error, reply: {error: {code: not_an_admin, message: u22 is a viewer; only admins can be removed., status: 403}}}
- {call: remove_member(id="u23"), check: {rule: 1, facts: 'needs admin; "role": "admin", yes', verdict: kept}, reply: {id: u23, removed: true}}
- {call: promote_member(id="u21"), check: {rule: 2, facts: 'bars verified; "verified": false, no', verdict: kept}, reply: {id: u21, role: editor}}
- {call: promote_member(id="u22"), check: {rule: 2, facts: 'bars verified; "verified": true, yes', verdict: broken}, outcome: error, reply: {error: {code: member_verified, message: u22 is verified and cannot be promoted., status: 403}}}
