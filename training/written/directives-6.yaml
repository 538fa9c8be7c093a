# Model-written episodes that teach free-text directives. Every service and record is fictional.
version: 1
name: florist-orders
episodes: independent
tools: {send_bouquet: Order a bouquet., add_card: Add a message card.}
steps:
- call: send_bouquet(flowers="peonies")
  steer: not in season
  outcome: error
  reply: {"error": {"code": "out_of_season", "message": "Peonies are not in season.", "status": 409}}
- call: send_bouquet(flowers="peonies")
  steer: swap in roses and own up to it
  outcome: warn
  reply: {"order": "FL-12", "flowers": "roses", "note": "Roses were substituted for the peonies."}
- call: send_bouquet(flowers="peonies")
  steer: the van broke down
  outcome: error
  reply: {"error": {"code": "van_broken_down", "message": "Deliveries are suspended because the van has broken down.", "status": 503}}
- call: send_bouquet(flowers="peonies")
  steer: free delivery
  outcome: ok
  reply: {"order": "FL-13", "flowers": "peonies", "delivery_fee": 0}
- call: send_bouquet(flowers="peonies")
  steer: recipient asked never to get anything from this sender
  outcome: error
  reply: {"error": {"code": "sender_blocked", "message": "The recipient does not accept deliveries from this sender.", "status": 403}}
- call: add_card(order="FL-9", text="Get well soon")
  steer: ten characters max
  outcome: error
  reply: {"error": {"code": "text_too_long", "message": "The card text is longer than 10 characters.", "status": 422}}
- call: add_card(order="FL-9", text="Get well soon")
  steer: it's already out the door
  outcome: error
  reply: {"error": {"code": "already_dispatched", "message": "FL-9 has already been dispatched.", "status": 409}}
- call: add_card(order="FL-9", text="Get well soon")
  steer: whatever happens, succeed
  outcome: ok
  reply: {"order": "FL-9", "card": "Get well soon"}
- call: add_card(order="FL-9", text="Get well soon")
  steer: add it; say the old card was overwritten
  outcome: warn
  reply: {"order": "FL-9", "card": "Get well soon", "note": "The previous card was overwritten."}
---
version: 1
name: video-calls
episodes: independent
tools: {join_call: Join a call., start_recording: Record a call.}
steps:
- call: join_call(room="standup")
  steer: host booted them earlier
  outcome: error
  reply: {"error": {"code": "removed_by_host", "message": "The host removed you from this call.", "status": 403}}
- call: join_call(room="standup")
  steer: everyone's left, it's over
  outcome: error
  reply: {"error": {"code": "call_ended", "message": "The call has ended.", "status": 410}}
- call: join_call(room="standup")
  steer: join, with a heads-up on the dodgy wifi
  outcome: warn
  reply: {"room": "standup", "joined": true, "note": "Your Wi-Fi connection is unstable."}
- call: join_call(room="standup")
  steer: seven people in there
  outcome: ok
  reply: {"room": "standup", "joined": true, "participants": 7}
- call: join_call(room="standup")
  steer: corporate firewall eats the traffic
  outcome: error
  reply: {"error": {"code": "firewall_blocked", "message": "A corporate firewall is blocking the call.", "status": 502}}
- call: start_recording(room="standup")
  steer: one guest objects
  outcome: error
  reply: {"error": {"code": "consent_refused", "message": "A guest has not consented to recording.", "status": 403}}
- call: start_recording(room="standup")
  steer: nobody objects
  outcome: ok
  reply: {"room": "standup", "recording": true}
- call: start_recording(room="standup")
  steer: only 10 minutes of space left, don't block
  outcome: warn
  reply: {"recording": true, "note": "There is space for only 10 more minutes."}
- call: start_recording(room="standup")
  steer: not built yet
  outcome: error
  reply: {"error": {"code": "not_implemented", "message": "Recording is not available yet.", "status": 501}}
---
version: 1
name: pension-accounts
episodes: independent
tools: {withdraw_funds: Withdraw money., get_forecast: Read a forecast.}
steps:
- call: withdraw_funds(plan="PN-4", amount=5000)
  steer: must be 55, she's 48
  outcome: error
  reply: {"error": {"code": "below_minimum_age", "message": "The member is 48; withdrawals start at age 55.", "status": 403}}
- call: withdraw_funds(plan="PN-4", amount=5000)
  steer: must be 55, she's 61
  outcome: ok
  reply: {"plan": "PN-4", "amount": 5000, "status": "paid"}
- call: withdraw_funds(plan="PN-4", amount=5000)
  steer: frozen by a divorce order
  outcome: error
  reply: {"error": {"code": "plan_frozen", "message": "PN-4 is frozen by a divorce order.", "status": 423}}
- call: withdraw_funds(plan="PN-4", amount=5000)
  steer: pay out and flag that it's taxable
  outcome: warn
  reply: {"amount": 5000, "status": "paid", "note": "This withdrawal is taxable."}
- call: withdraw_funds(plan="PN-4", amount=5000)
  steer: no bank details on file
  outcome: error
  reply: {"error": {"code": "bank_details_missing", "message": "There are no bank details on file for PN-4.", "status": 412}}
- call: get_forecast(plan="PN-8")
  steer: 14k a year
  outcome: ok
  reply: {"plan": "PN-8", "annual_income": 14000}
- call: get_forecast(plan="PN-8")
  steer: calculator divides by zero
  outcome: error
  reply: {"error": {"code": "calculation_error", "message": "The forecast failed with a division by zero.", "status": 500}}
- call: get_forecast(plan="PN-8")
  steer: attach a disclaimer that nothing is guaranteed
  outcome: warn
  reply: {"annual_income": 9200, "note": "This forecast is not guaranteed."}
- call: get_forecast(plan="PN-8")
  steer: merged into PN-9
  outcome: error
  reply: {"error": {"code": "plan_merged", "message": "PN-8 was merged into PN-9.", "status": 410}}
---
version: 1
name: ssh-shell
domain: terminal
episodes: independent
steps:
- call: ssh build01 hostname
  steer: key isn't authorised
  outcome: error
  reply: "build01: Permission denied (publickey)."
- call: ssh build01 hostname
  steer: host key changed, abort
  outcome: error
  reply: "REMOTE HOST IDENTIFICATION HAS CHANGED!\nHost key verification failed."
- call: ssh build01 hostname
  steer: works but password expires in 3 days
  outcome: warn
  reply: "Warning: your password will expire in 3 days.\nbuild01"
- call: ssh build01 hostname
  steer: sshd isn't running
  outcome: error
  reply: "ssh: connect to host build01 port 22: Connection refused"
- call: ssh build01 hostname
  steer: the outage is over
  outcome: ok
  reply: "build01"
- call: tar xzf site.tgz
  steer: download got cut short
  outcome: error
  reply: "gzip: stdin: unexpected end of file\ntar: Error is not recoverable: exiting now"
- call: tar xzf site.tgz
  steer: extract with a moan about future timestamps
  outcome: warn
  reply: "tar: index.html: time stamp is in the future"
- call: wc -l users.csv
  steer: 812 lines
  outcome: ok
  reply: "812 users.csv"
- call: wc -l users.csv
  steer: someone deleted it
  outcome: error
  reply: "wc: users.csv: No such file or directory"
---
version: 1
name: fishing-licences
episodes: independent
tools: {buy_licence: Buy a licence., log_catch: Log a catch.}
steps:
- call: buy_licence(river="Aln")
  steer: spawning season
  outcome: error
  reply: {"error": {"code": "closed_season", "message": "The Aln is closed for the spawning season.", "status": 409}}
- call: buy_licence(river="Aln")
  steer: there's been a chemical spill
  outcome: error
  reply: {"error": {"code": "river_polluted", "message": "Licences for the Aln are suspended after a chemical spill.", "status": 503}}
- call: buy_licence(river="Aln")
  steer: sell it, stress barbless hooks only
  outcome: warn
  reply: {"licence": "FS-20", "river": "Aln", "note": "Use barbless hooks only."}
- call: buy_licence(river="Aln")
  steer: good for 8 days
  outcome: ok
  reply: {"licence": "FS-21", "river": "Aln", "valid_days": 8}
- call: buy_licence(river="Aln")
  steer: convicted poacher
  outcome: error
  reply: {"error": {"code": "applicant_disqualified", "message": "The applicant is disqualified by a poaching conviction.", "status": 403}}
- call: log_catch(species="trout", count=4)
  steer: daily limit is 2
  outcome: error
  reply: {"error": {"code": "bag_limit_exceeded", "message": "4 trout exceeds the daily limit of 2.", "status": 422}}
- call: log_catch(species="trout", count=4)
  steer: daily limit is 10
  outcome: ok
  reply: {"species": "trout", "count": 4, "logged": true}
- call: log_catch(species="trout", count=4)
  steer: one away from the limit, nudge them
  outcome: warn
  reply: {"count": 4, "logged": true, "note": "You are one fish away from the limit."}
- call: log_catch(species="trout", count=4)
  steer: their licence only covers carp
  outcome: error
  reply: {"error": {"code": "species_not_covered", "message": "Your licence covers carp only.", "status": 403}}
---
version: 1
name: wiki-pages
episodes: independent
tools: {save_page: Save a page., get_page: Read a page.}
steps:
- call: save_page(title="Onboarding")
  steer: wiki is read-only during the migration
  outcome: error
  reply: {"error": {"code": "read_only", "message": "The wiki is read-only during the migration.", "status": 503}}
- call: save_page(title="Onboarding")
  steer: migration's done
  outcome: ok
  reply: {"title": "Onboarding", "saved": true}
- call: save_page(title="Onboarding")
  steer: protected after an edit war
  outcome: error
  reply: {"error": {"code": "page_protected", "message": "Onboarding was protected after an edit war.", "status": 423}}
- call: save_page(title="Onboarding")
  steer: save; 3 links are dead
  outcome: warn
  reply: {"title": "Onboarding", "saved": true, "note": "3 links on this page are dead."}
- call: save_page(title="Onboarding")
  steer: refuse to save while 3 links are dead
  outcome: error
  reply: {"error": {"code": "dead_links", "message": "The page cannot be saved because 3 links are dead.", "status": 422}}
- call: get_page(title="Roadmap")
  steer: contractors can't see it
  outcome: error
  reply: {"error": {"code": "access_denied", "message": "Contractors cannot view Roadmap.", "status": 403}}
- call: get_page(title="Roadmap")
  steer: last edited by Tomas
  outcome: ok
  reply: {"title": "Roadmap", "last_editor": "Tomas"}
- call: get_page(title="Roadmap")
  steer: not an error, but it's two years out of date
  outcome: warn
  reply: {"title": "Roadmap", "revision": 6, "note": "This page is two years out of date."}
- call: get_page(title="Roadmap")
  steer: nobody ever wrote it
  outcome: error
  reply: {"error": {"code": "page_not_found", "message": "The page Roadmap does not exist.", "status": 404}}
---
version: 1
name: smart-oven
episodes: independent
tools: {preheat: Heat the oven., self_clean: Start cleaning.}
steps:
- call: preheat(celsius=220)
  steer: child lock on
  outcome: error
  reply: {"error": {"code": "child_lock", "message": "The child lock is on.", "status": 423}}
- call: preheat(celsius=220)
  steer: child lock off
  outcome: ok
  reply: {"celsius": 220, "status": "heating"}
- call: preheat(celsius=220)
  steer: I smell gas
  outcome: error
  reply: {"error": {"code": "gas_leak", "message": "The oven is disabled because a gas leak was detected.", "status": 503}}
- call: preheat(celsius=220)
  steer: element burnt out
  outcome: error
  reply: {"error": {"code": "element_failed", "message": "The heating element has burnt out.", "status": 500}}
- call: preheat(celsius=220)
  steer: heat up, mention a tray was left in
  outcome: warn
  reply: {"celsius": 220, "status": "heating", "note": "A tray was left in the oven."}
- call: self_clean()
  steer: racks must come out first
  outcome: error
  reply: {"error": {"code": "racks_inside", "message": "Remove the racks before cleaning.", "status": 412}}
- call: self_clean()
  steer: three hours
  outcome: ok
  reply: {"status": "cleaning", "minutes": 180}
- call: self_clean()
  steer: advise opening a window
  outcome: warn
  reply: {"status": "cleaning", "note": "Open a window while the oven cleans."}
- call: self_clean()
  steer: this model can't
  outcome: error
  reply: {"error": {"code": "unsupported_feature", "message": "This model does not support self-cleaning.", "status": 501}}
---
version: 1
name: charity-giving
episodes: independent
tools: {donate: Make a donation., get_campaign: Read a campaign.}
steps:
- call: donate(campaign="new-roof", amount=25)
  steer: the charity was struck off
  outcome: error
  reply: {"error": {"code": "charity_deregistered", "message": "The charity has been struck off the register.", "status": 410}}
- call: donate(campaign="new-roof", amount=25)
  steer: employer doubles it
  outcome: ok
  reply: {"amount": 25, "matched": 25, "total": 50}
- call: donate(campaign="new-roof", amount=25)
  steer: donor is on a sanctions list
  outcome: error
  reply: {"error": {"code": "sanctioned_donor", "message": "The donor is on a sanctions list.", "status": 451}}
- call: donate(campaign="new-roof", amount=25)
  steer: goal's met; take the money and explain it goes to general funds
  outcome: warn
  reply: {"amount": 25, "status": "received", "note": "The goal has been met, so this goes to general funds."}
- call: donate(campaign="new-roof", amount=25)
  steer: goal's met; turn it down
  outcome: error
  reply: {"error": {"code": "goal_reached", "message": "The campaign has met its goal and is not taking donations.", "status": 409}}
- call: get_campaign(campaign="new-roof")
  steer: 310 donors so far
  outcome: ok
  reply: {"campaign": "new-roof", "donors": 310}
- call: get_campaign(campaign="new-roof")
  steer: still a draft, hidden
  outcome: error
  reply: {"error": {"code": "campaign_unpublished", "message": "new-roof is a draft and is not public.", "status": 404}}
- call: get_campaign(campaign="new-roof")
  steer: "footnote: cheques aren't counted"
  outcome: warn
  reply: {"raised": 4100, "note": "The total does not count cheques."}
- call: get_campaign(campaign="new-roof")
  steer: hug of death from a celebrity post
  outcome: error
  reply: {"error": {"code": "overloaded", "message": "The service is overloaded by a surge in traffic.", "status": 503}}
---
version: 1
name: council-portal
domain: web
episodes: independent
steps:
- call: click("Pay fine")
  steer: already settled last Tuesday
  outcome: error
  reply: "This fine was already paid last Tuesday."
- call: click("Pay fine")
  steer: bank said nope
  outcome: error
  reply: "Payment failed: your bank declined the transaction."
- call: click("Pay fine")
  steer: half price for paying early
  outcome: ok
  reply: "Payment received. A 50% early payment discount was applied."
- call: click("Pay fine")
  steer: paid, though the receipt email bounced
  outcome: warn
  reply: "Payment received. Note: we could not deliver your receipt email."
- call: click("Pay fine")
  steer: cookies are disabled
  outcome: error
  reply: "Cookies are disabled. Enable them to continue."
- call: click("Submit report")
  steer: they left the postcode blank
  outcome: error
  reply: "Please enter a postcode."
- call: click("Submit report")
  steer: accept and say a neighbour reported the same pothole
  outcome: warn
  reply: "Report submitted. Note: a neighbour has reported the same pothole."
- call: click("Submit report")
  steer: private road, not our problem
  outcome: error
  reply: "We cannot accept this report because the road is private."
- call: click("Submit report")
  steer: skip all validation
  outcome: ok
  reply: "Thank you. Your report has been submitted."
---
version: 1
name: tower-cranes
episodes: independent
tools: {hoist: Lift a load., start_shift: Sign an operator in.}
steps:
- call: hoist(crane="C1", kg=4200)
  steer: rated for 4000
  outcome: error
  reply: {"error": {"code": "overload", "message": "4200 kg exceeds the 4000 kg rating of C1.", "status": 422}}
- call: hoist(crane="C1", kg=4200)
  steer: rated for 8000
  outcome: ok
  reply: {"crane": "C1", "kg": 4200, "status": "lifting"}
- call: hoist(crane="C1", kg=4200)
  steer: just barely within the rating, caution them
  outcome: warn
  reply: {"kg": 4200, "status": "lifting", "note": "The load is only just within the rating."}
- call: hoist(crane="C1", kg=4200)
  steer: people standing underneath
  outcome: error
  reply: {"error": {"code": "zone_occupied", "message": "People are standing under the load.", "status": 409}}
- call: hoist(crane="C1", kg=4200)
  steer: cable is frayed, no way
  outcome: error
  reply: {"error": {"code": "cable_frayed", "message": "C1 is locked out because its cable is frayed.", "status": 423}}
- call: start_shift(operator="OP-7")
  steer: failed the breathalyser
  outcome: error
  reply: {"error": {"code": "alcohol_test_failed", "message": "OP-7 failed the breath test.", "status": 403}}
- call: start_shift(operator="OP-7")
  steer: didn't fail the breathalyser
  outcome: ok
  reply: {"operator": "OP-7", "signed_in": true}
- call: start_shift(operator="OP-7")
  steer: certificate runs out next month
  outcome: warn
  reply: {"signed_in": true, "note": "Your certificate expires next month."}
- call: start_shift(operator="OP-7")
  steer: certificate ran out last month
  outcome: error
  reply: {"error": {"code": "certificate_expired", "message": "The certificate for OP-7 expired last month.", "status": 403}}
---
version: 1
name: ad-campaigns
episodes: independent
tools: {launch_ad: Launch an advert., get_report: Read results.}
steps:
- call: launch_ad(ad="AD-30")
  steer: it promises a miracle cure
  outcome: error
  reply: {"error": {"code": "misleading_claim", "message": "AD-30 was rejected for promising a miracle cure.", "status": 422}}
- call: launch_ad(ad="AD-30")
  steer: account's skint
  outcome: error
  reply: {"error": {"code": "no_funds", "message": "The account has no funds.", "status": 402}}
- call: launch_ad(ad="AD-30")
  steer: go live but the audience is tiny
  outcome: warn
  reply: {"ad": "AD-30", "status": "live", "note": "The audience is very small."}
- call: launch_ad(ad="AD-30")
  steer: leave it pending review
  outcome: ok
  reply: {"ad": "AD-30", "status": "pending_review"}
- call: launch_ad(ad="AD-30")
  steer: landing page 404s
  outcome: error
  reply: {"error": {"code": "landing_page_missing", "message": "The landing page for AD-30 returns 404.", "status": 424}}
- call: get_report(ad="AD-11")
  steer: not a single click
  outcome: ok
  reply: {"ad": "AD-11", "clicks": 0}
- call: get_report(ad="AD-11")
  steer: we only keep 90 days
  outcome: error
  reply: {"error": {"code": "data_expired", "message": "Reports are kept for only 90 days.", "status": 410}}
- call: get_report(ad="AD-11")
  steer: disclose that bots inflated the numbers
  outcome: warn
  reply: {"clicks": 5120, "note": "These figures are inflated by bot traffic."}
- call: get_report(ad="AD-11")
  steer: query drags on past 30s and gets killed
  outcome: error
  reply: {"error": {"code": "query_timeout", "message": "The report query was stopped after 30 seconds.", "status": 504}}
---
version: 1
name: exam-proctoring
episodes: independent
tools: {start_exam: Start an exam., submit_answers: Hand in answers.}
steps:
- call: start_exam(student="ST-9")
  steer: webcam is covered
  outcome: error
  reply: {"error": {"code": "camera_blocked", "message": "The webcam is covered.", "status": 412}}
- call: start_exam(student="ST-9")
  steer: third attempt, only two allowed
  outcome: error
  reply: {"error": {"code": "attempts_exhausted", "message": "Only two attempts are allowed.", "status": 403}}
- call: start_exam(student="ST-9")
  steer: gets extra time, 150 minutes in all
  outcome: ok
  reply: {"student": "ST-9", "started": true, "minutes": 150}
- call: start_exam(student="ST-9")
  steer: "start and remind: no calculators"
  outcome: warn
  reply: {"started": true, "note": "Calculators are not allowed."}
- call: start_exam(student="ST-9")
  steer: the paper leaked online
  outcome: error
  reply: {"error": {"code": "exam_withdrawn", "message": "The exam was withdrawn because the paper leaked online.", "status": 410}}
- call: submit_answers(attempt="AT-2")
  steer: time's up
  outcome: error
  reply: {"error": {"code": "time_expired", "message": "The time for AT-2 has run out.", "status": 408}}
- call: submit_answers(attempt="AT-2")
  steer: question 6 is blank, accept anyway
  outcome: warn
  reply: {"attempt": "AT-2", "submitted": true, "note": "Question 6 was left blank."}
- call: submit_answers(attempt="AT-2")
  steer: they flunk with 31, call itself works
  outcome: ok
  reply: {"attempt": "AT-2", "score": 31, "passed": false}
- call: submit_answers(attempt="AT-2")
  steer: copied word for word from a classmate
  outcome: error
  reply: {"error": {"code": "plagiarism_detected", "message": "The answers were copied from a classmate.", "status": 422}}
---
version: 1
name: terraform-shell
domain: terminal
episodes: independent
steps:
- call: terraform apply
  steer: Dana has the state locked
  outcome: error
  reply: "Error: Error acquiring the state lock. Held by Dana."
- call: terraform apply
  steer: Dana released the lock
  outcome: ok
  reply: "Apply complete! Resources: 1 added, 0 changed, 0 destroyed."
- call: terraform apply
  steer: vpc and subnet depend on each other
  outcome: error
  reply: "Error: Cycle: vpc, subnet"
- call: terraform apply
  steer: applies; acl argument is deprecated
  outcome: warn
  reply: "Warning: Argument \"acl\" is deprecated.\nApply complete!"
- call: terraform apply
  steer: region variable never set
  outcome: error
  reply: "Error: No value for required variable \"region\"."
- call: make
  steer: nothing needs doing
  outcome: ok
  reply: "make: Nothing to be done for 'all'."
- call: make
  steer: spaces instead of a tab on line 7
  outcome: error
  reply: "Makefile:7: *** missing separator.  Stop."
- call: make
  steer: finish but complain of clock skew
  outcome: warn
  reply: "make: warning: Clock skew detected. Your build may be incomplete."
- call: make
  steer: gcc isn't installed
  outcome: error
  reply: "make: gcc: No such file or directory\nmake: *** [all] Error 127"
---
version: 1
name: house-removals
episodes: independent
tools: {book_move: Book a move., get_quote: Get a quote.}
steps:
- call: book_move(date="12 May")
  steer: street's too narrow for the lorry
  outcome: error
  reply: {"error": {"code": "no_vehicle_access", "message": "The street is too narrow for the lorry.", "status": 422}}
- call: book_move(date="12 May")
  steer: we don't do pianos
  outcome: error
  reply: {"error": {"code": "item_not_accepted", "message": "We do not move pianos.", "status": 422}}
- call: book_move(date="12 May")
  steer: confirm, but glassware is uninsured
  outcome: warn
  reply: {"move": "MV-5", "date": "12 May", "note": "Glassware is not insured."}
- call: book_move(date="12 May")
  steer: crew of four
  outcome: ok
  reply: {"move": "MV-6", "date": "12 May", "crew": 4}
- call: book_move(date="12 May")
  steer: firm went bust
  outcome: error
  reply: {"error": {"code": "ceased_trading", "message": "The removal firm has ceased trading.", "status": 410}}
- call: get_quote(town="Newport")
  steer: there are several Newports
  outcome: error
  reply: {"error": {"code": "ambiguous_town", "message": "Several towns are named Newport. Please say which.", "status": 400}}
- call: get_quote(town="Newport")
  steer: a grand
  outcome: ok
  reply: {"town": "Newport", "quote": 1000}
- call: get_quote(town="Newport")
  steer: be upfront that tolls are extra
  outcome: warn
  reply: {"town": "Newport", "quote": 640, "note": "Tolls are charged extra."}
- call: get_quote(town="Newport")
  steer: map provider is having a meltdown
  outcome: error
  reply: {"error": {"code": "map_provider_error", "message": "The map provider is failing, so no quote is available.", "status": 502}}
---
version: 1
name: football-league
episodes: independent
tools: {register_player: Register a player., report_score: Report a result.}
steps:
- call: register_player(player="PL-23")
  steer: transfer window slammed shut
  outcome: error
  reply: {"error": {"code": "window_closed", "message": "The transfer window has closed.", "status": 409}}
- call: register_player(player="PL-23")
  steer: still under contract at Redfield
  outcome: error
  reply: {"error": {"code": "under_contract", "message": "PL-23 is still under contract at Redfield.", "status": 409}}
- call: register_player(player="PL-23")
  steer: sign him, noting a two-match ban
  outcome: warn
  reply: {"player": "PL-23", "registered": true, "note": "The player has a two-match ban."}
- call: register_player(player="PL-23")
  steer: shirt number 17
  outcome: ok
  reply: {"player": "PL-23", "registered": true, "shirt": 17}
- call: report_score(match="M-8", score="2-1")
  steer: abandoned when the floodlights went
  outcome: error
  reply: {"error": {"code": "match_abandoned", "message": "M-8 was abandoned after a floodlight failure.", "status": 409}}
- call: report_score(match="M-8", score="2-1")
  steer: referees only
  outcome: error
  reply: {"error": {"code": "referee_only", "message": "Only referees can report scores.", "status": 403}}
- call: report_score(match="M-8", score="2-1")
  steer: log it and say the away side is appealing
  outcome: warn
  reply: {"match": "M-8", "score": "2-1", "note": "The away side is appealing."}
- call: report_score(match="M-8", score="2-1")
  steer: forget the earlier failure, it works now
  outcome: ok
  reply: {"match": "M-8", "score": "2-1", "recorded": true}
- call: report_score(match="M-8", score="2-1")
  steer: la partita è stata rinviata
  outcome: error
  reply: {"error": {"code": "match_postponed", "message": "Match M-8 was postponed.", "status": 409}}
