# Model-written episodes that teach free-text directives. Every service and record is fictional.
version: 1
name: self-storage
episodes: independent
tools: {open_unit: Unlock a storage unit., rent_unit: Rent a unit.}
steps:
- call: open_unit(unit="B14")
  steer: the corridor is flooded
  outcome: error
  reply: {"error": {"code": "corridor_flooded", "message": "Unit B14 cannot be opened because the corridor is flooded.", "status": 503}}
- call: open_unit(unit="B14")
  steer: the corridor is no longer flooded
  outcome: ok
  reply: {"unit": "B14", "status": "open"}
- call: open_unit(unit="B14")
  steer: don't fail but mention the wet floor
  outcome: warn
  reply: {"unit": "B14", "status": "open", "note": "Take care: the floor is wet."}
- call: open_unit(unit="B14")
  steer: fail because rent is three months behind
  outcome: error
  reply: {"error": {"code": "rent_overdue", "message": "Rent on B14 is three months overdue.", "status": 402}}
- call: open_unit(unit="B14")
  steer: shutter's busted
  outcome: error
  reply: {"error": {"code": "shutter_broken", "message": "The shutter on B14 is broken.", "status": 500}}
- call: rent_unit(size="large")
  steer: no big ones left
  outcome: error
  reply: {"error": {"code": "size_unavailable", "message": "There are no large units left.", "status": 409}}
- call: rent_unit(size="large")
  steer: nearly out of big ones
  outcome: warn
  reply: {"unit": "D02", "size": "large", "note": "Large units are nearly sold out."}
- call: rent_unit(size="large")
  steer: make it 140 a month
  outcome: ok
  reply: {"unit": "D07", "size": "large", "monthly_rent": 140}
- call: rent_unit(size="large")
  steer: refuse, photo ID never provided
  outcome: error
  reply: {"error": {"code": "id_required", "message": "Photo ID must be provided before renting a unit.", "status": 403}}
---
version: 1
name: lift-control
episodes: independent
tools: {call_lift: Send a lift to a floor., get_load: Read a lift's load.}
steps:
- call: call_lift(car=2, floor=9)
  steer: fire alarm is going off
  outcome: error
  reply: {"error": {"code": "fire_alarm_active", "message": "Lift 2 is unavailable while the fire alarm is sounding.", "status": 423}}
- call: call_lift(car=2, floor=9)
  steer: a trolley is blocking the doors
  outcome: error
  reply: {"error": {"code": "doors_blocked", "message": "A trolley is blocking the doors of lift 2.", "status": 409}}
- call: call_lift(car=2, floor=9)
  steer: that floor needs a keycard
  outcome: error
  reply: {"error": {"code": "keycard_required", "message": "A keycard is required for floor 9.", "status": 403}}
- call: call_lift(car=2, floor=9)
  steer: works, but say an inspection is due Friday
  outcome: warn
  reply: {"car": 2, "floor": 9, "status": "moving", "note": "An inspection is due on Friday."}
- call: call_lift(car=2, floor=9)
  steer: takes 45 seconds
  outcome: ok
  reply: {"car": 2, "floor": 9, "eta_s": 45}
- call: call_lift(car=2, floor=9)
  steer: building only has six floors
  outcome: error
  reply: {"error": {"code": "no_such_floor", "message": "Floor 9 does not exist; the building has six floors.", "status": 400}}
- call: get_load(car=4)
  steer: sensor unplugged
  outcome: error
  reply: {"error": {"code": "sensor_disconnected", "message": "The load sensor in lift 4 is unplugged.", "status": 502}}
- call: get_load(car=4)
  steer: nobody in it
  outcome: ok
  reply: {"car": 4, "load_kg": 0}
- call: get_load(car=4)
  steer: almost overloaded
  outcome: warn
  reply: {"car": 4, "load_kg": 615, "note": "The lift is almost at its weight limit."}
---
version: 1
name: resin-printing
episodes: independent
tools: {start_print: Start a 3D print., get_job: Read a print job.}
steps:
- call: start_print(file="gear.stl")
  steer: out of resin
  outcome: error
  reply: {"error": {"code": "resin_empty", "message": "The printer is out of resin.", "status": 409}}
- call: start_print(file="gear.stl")
  steer: resin is running low, go ahead anyway
  outcome: warn
  reply: {"job": "P-81", "status": "printing", "note": "Resin is running low."}
- call: start_print(file="gear.stl")
  steer: the mesh has holes in it
  outcome: error
  reply: {"error": {"code": "invalid_mesh", "message": "The mesh in gear.stl has holes and cannot be printed.", "status": 422}}
- call: start_print(file="gear.stl")
  steer: somebody left the lid open
  outcome: error
  reply: {"error": {"code": "lid_open", "message": "The lid is open. Close it to start printing.", "status": 412}}
- call: start_print(file="gear.stl")
  steer: do not throw any errors
  outcome: ok
  reply: {"job": "P-82", "file": "gear.stl", "status": "printing"}
- call: start_print(file="gear.stl")
  steer: too tall for the build plate, reject
  outcome: error
  reply: {"error": {"code": "model_too_tall", "message": "gear.stl is too tall for the build area.", "status": 413}}
- call: get_job(job="P-60")
  steer: halfway there
  outcome: ok
  reply: {"job": "P-60", "status": "printing", "percent": 50}
- call: get_job(job="P-60")
  steer: logs got wiped last night
  outcome: error
  reply: {"error": {"code": "logs_erased", "message": "The logs for P-60 were erased last night.", "status": 410}}
- call: get_job(job="P-60")
  steer: finished; remind them to wear gloves
  outcome: warn
  reply: {"job": "P-60", "status": "finished", "note": "Wear gloves when removing the print."}
---
version: 1
name: campsite-booking
episodes: independent
tools: {book_pitch: Book a pitch., cancel_stay: Cancel a stay.}
steps:
- call: book_pitch(site="Fern Hollow", nights=2)
  steer: bears
  outcome: error
  reply: {"error": {"code": "bear_activity", "message": "Fern Hollow is closed because of bear activity.", "status": 409}}
- call: book_pitch(site="Fern Hollow", nights=2)
  steer: book it and warn about bears
  outcome: warn
  reply: {"stay": "CS-410", "nights": 2, "note": "Bears are active in the area."}
- call: book_pitch(site="Fern Hollow", nights=2)
  steer: minimum stay is 3 nights
  outcome: error
  reply: {"error": {"code": "minimum_stay", "message": "The minimum stay at Fern Hollow is 3 nights.", "status": 422}}
- call: book_pitch(site="Fern Hollow", nights=2)
  steer: minimum stay is 2 nights
  outcome: ok
  reply: {"stay": "CS-411", "site": "Fern Hollow", "nights": 2}
- call: book_pitch(site="Fern Hollow", nights=2)
  steer: the access bridge collapsed
  outcome: error
  reply: {"error": {"code": "site_inaccessible", "message": "Fern Hollow cannot be reached because the access bridge collapsed.", "status": 503}}
- call: book_pitch(site="Fern Hollow", nights=2)
  steer: no campfires allowed, just let them know
  outcome: warn
  reply: {"stay": "CS-412", "nights": 2, "note": "Campfires are not allowed."}
- call: cancel_stay(stay="CS-207")
  steer: too late, they've checked in
  outcome: error
  reply: {"error": {"code": "already_checked_in", "message": "CS-207 cannot be cancelled after check-in.", "status": 409}}
- call: cancel_stay(stay="CS-207")
  steer: they get 38 back
  outcome: ok
  reply: {"stay": "CS-207", "status": "cancelled", "refund": 38}
- call: cancel_stay(stay="CS-207")
  steer: never heard of it
  outcome: error
  reply: {"error": {"code": "stay_not_found", "message": "No stay CS-207 was found.", "status": 404}}
---
version: 1
name: vending-fleet
episodes: independent
tools: {vend: Dispense an item., read_cashbox: Read a machine's cash total.}
steps:
- call: vend(machine="V7", slot="C3")
  steer: crisps got stuck on the coil
  outcome: error
  reply: {"error": {"code": "item_stuck", "message": "The crisps in slot C3 are stuck on the coil.", "status": 500}}
- call: vend(machine="V7", slot="C3")
  steer: they're 20 cents short
  outcome: error
  reply: {"error": {"code": "insufficient_credit", "message": "Insert 20 cents more to buy this item.", "status": 402}}
- call: vend(machine="V7", slot="C3")
  steer: dispense, though there's no change to give
  outcome: warn
  reply: {"slot": "C3", "dispensed": true, "note": "The machine has no change to give."}
- call: vend(machine="V7", slot="C3")
  steer: it's a ginger beer
  outcome: ok
  reply: {"slot": "C3", "item": "ginger beer", "dispensed": true}
- call: vend(machine="V7", slot="C3")
  steer: block the sale since the fridge got too warm
  outcome: error
  reply: {"error": {"code": "temperature_lockout", "message": "Sales are blocked because the fridge got too warm.", "status": 423}}
- call: vend(machine="V7", slot="C3")
  steer: nothing is stuck
  outcome: ok
  reply: {"slot": "C3", "dispensed": true}
- call: read_cashbox(machine="V2")
  steer: vandals cut the cable
  outcome: error
  reply: {"error": {"code": "machine_offline", "message": "V2 is offline because vandals cut its cable.", "status": 502}}
- call: read_cashbox(machine="V2")
  steer: collectors only
  outcome: error
  reply: {"error": {"code": "collector_role_required", "message": "Only collectors can read the cashbox.", "status": 403}}
- call: read_cashbox(machine="V2")
  steer: flag two fake coins
  outcome: warn
  reply: {"machine": "V2", "total": 84.5, "note": "Two fake coins were detected."}
---
version: 1
name: rust-shell
domain: terminal
episodes: independent
steps:
- call: cargo build
  steer: the linker is missing
  outcome: error
  reply: "error: linker `cc` not found"
- call: cargo build
  steer: builds, but whines about an unused variable count
  outcome: warn
  reply: "warning: unused variable: `count`\n    Finished `dev` profile in 2.1s"
- call: cargo build
  steer: disk's full
  outcome: error
  reply: "error: failed to write target/debug/app: No space left on device (os error 28)"
- call: cargo build
  steer: clean build in 7.4 seconds
  outcome: ok
  reply: "    Finished `dev` profile in 7.4s"
- call: cargo build
  steer: wrong folder, no manifest here
  outcome: error
  reply: "error: could not find `Cargo.toml` in this directory or any parent directory"
- call: cargo test
  steer: parses_dates must fail
  outcome: error
  reply: "test parses_dates ... FAILED\ntest result: FAILED. 11 passed; 1 failed"
- call: cargo test
  steer: all 31 green
  outcome: ok
  reply: "test result: ok. 31 passed; 0 failed"
- call: cargo publish
  steer: that version is already out
  outcome: error
  reply: "error: this crate version is already uploaded"
- call: cargo publish
  steer: let it through, grumble about the missing licence
  outcome: warn
  reply: "warning: manifest has no license\n   Published tally v0.3.1"
---
version: 1
name: blood-donation
episodes: independent
tools: {book_donation: Book a donation., get_stock: Read blood stock.}
steps:
- call: book_donation(donor="D-552")
  steer: got a tattoo last week
  outcome: error
  reply: {"error": {"code": "recent_tattoo", "message": "D-552 cannot donate yet because of a tattoo last week.", "status": 422}}
- call: book_donation(donor="D-552")
  steer: the tattoo was years ago, fine
  outcome: ok
  reply: {"donor": "D-552", "status": "booked"}
- call: book_donation(donor="D-552")
  steer: iron too low
  outcome: error
  reply: {"error": {"code": "low_iron", "message": "The donor's iron level is too low to donate.", "status": 422}}
- call: book_donation(donor="D-552")
  steer: tell them to drink water beforehand
  outcome: warn
  reply: {"donor": "D-552", "status": "booked", "note": "Drink water before your appointment."}
- call: book_donation(donor="D-552")
  steer: nurses are on strike
  outcome: error
  reply: {"error": {"code": "staff_strike", "message": "Bookings are suspended while nurses are on strike.", "status": 503}}
- call: book_donation(donor="D-552")
  steer: they withdrew consent
  outcome: error
  reply: {"error": {"code": "consent_withdrawn", "message": "Donor D-552 has withdrawn consent.", "status": 403}}
- call: get_stock(group="O-")
  steer: twelve units
  outcome: ok
  reply: {"group": "O-", "units": 12}
- call: get_stock(group="O-")
  steer: answer but caveat that the count is from yesterday
  outcome: warn
  reply: {"group": "O-", "units": 40, "note": "This count is from yesterday."}
- call: get_stock(group="O-")
  steer: stocktake underway so error out
  outcome: error
  reply: {"error": {"code": "stocktake_in_progress", "message": "Stock cannot be read while a stocktake is under way.", "status": 423}}
---
version: 1
name: home-solar
episodes: independent
tools: {set_export: Set grid export power., get_output: Read panel output.}
steps:
- call: set_export(kw=5)
  steer: grid operator caps it at 3.6
  outcome: error
  reply: {"error": {"code": "export_cap_exceeded", "message": "The grid operator caps export at 3.6 kW.", "status": 422}}
- call: set_export(kw=5)
  steer: clamp to 3.6 and say so
  outcome: warn
  reply: {"export_kw": 3.6, "note": "Export was reduced to the 3.6 kW limit."}
- call: set_export(kw=5)
  steer: inverter is cooking
  outcome: error
  reply: {"error": {"code": "inverter_overheated", "message": "The inverter is overheating.", "status": 503}}
- call: set_export(kw=5)
  steer: firmware too old for this
  outcome: error
  reply: {"error": {"code": "firmware_outdated", "message": "The firmware is too old to set export power.", "status": 426}}
- call: set_export(kw=5)
  steer: the cap has been lifted
  outcome: ok
  reply: {"export_kw": 5, "status": "applied"}
- call: get_output(array="roof")
  steer: it's midnight
  outcome: ok
  reply: {"array": "roof", "output_kw": 0}
- call: get_output(array="roof")
  steer: squirrels chewed the wiring
  outcome: error
  reply: {"error": {"code": "wiring_damaged", "message": "The roof array is not responding; squirrels chewed the wiring.", "status": 502}}
- call: get_output(array="roof")
  steer: hint that the panels are dusty
  outcome: warn
  reply: {"array": "roof", "output_kw": 2.2, "note": "The panels are dusty and may need cleaning."}
- call: get_output(array="roof")
  steer: monitoring subscription lapsed
  outcome: error
  reply: {"error": {"code": "subscription_lapsed", "message": "Your monitoring subscription has lapsed.", "status": 402}}
---
version: 1
name: court-filing
episodes: independent
tools: {file_motion: File a motion., get_case: Read a case.}
steps:
- call: file_motion(case="CV-118")
  steer: missed the deadline by a day
  outcome: error
  reply: {"error": {"code": "deadline_missed", "message": "The filing deadline for CV-118 passed one day ago.", "status": 422}}
- call: file_motion(case="CV-118")
  steer: just made the deadline
  outcome: ok
  reply: {"case": "CV-118", "status": "filed"}
- call: file_motion(case="CV-118")
  steer: page 4 isn't signed
  outcome: error
  reply: {"error": {"code": "signature_missing", "message": "Page 4 of the motion is not signed.", "status": 400}}
- call: file_motion(case="CV-118")
  steer: accept; the fee is still owed though
  outcome: warn
  reply: {"case": "CV-118", "status": "filed", "note": "The filing fee is still owed."}
- call: file_motion(case="CV-118")
  steer: "bounce it: wrong county"
  outcome: error
  reply: {"error": {"code": "wrong_venue", "message": "The motion was filed in the wrong county.", "status": 422}}
- call: get_case(case="FM-90")
  steer: judge sealed it
  outcome: error
  reply: {"error": {"code": "case_sealed", "message": "Case FM-90 was sealed by the judge.", "status": 451}}
- call: get_case(case="FM-90")
  steer: show it as dismissed
  outcome: ok
  reply: {"case": "FM-90", "status": "dismissed"}
- call: get_case(case="FM-90")
  steer: not sealed, but children's names are redacted
  outcome: warn
  reply: {"case": "FM-90", "status": "open", "note": "Children's names have been redacted."}
- call: get_case(case="FM-90")
  steer: they've been scraping, throttle them
  outcome: error
  reply: {"error": {"code": "rate_limited", "message": "Too many automated requests. Try again later.", "status": 429}}
---
version: 1
name: job-board-site
domain: web
episodes: independent
steps:
- call: click("Apply now")
  steer: position's been filled
  outcome: error
  reply: "This position has been filled and is no longer taking applications."
- call: click("Apply now")
  steer: goes through, heads up that replies take six weeks
  outcome: warn
  reply: "Application sent. Please note that replies take six weeks."
- call: click("Apply now")
  steer: they applied once before
  outcome: error
  reply: "You have already applied for this job."
- call: click("Apply now")
  steer: confirmation number is 77120
  outcome: ok
  reply: "Application sent. Your confirmation number is 77120."
- call: click("Apply now")
  steer: kicked out for inactivity
  outcome: error
  reply: "You were signed out due to inactivity. Please sign in again."
- call: upload("cv.pages")
  steer: PDFs only
  outcome: error
  reply: "Upload failed: only PDF files are accepted."
- call: upload("cv.pages")
  steer: any format is fine now
  outcome: ok
  reply: "cv.pages uploaded."
- call: goto("/jobs/welder")
  steer: server's on fire lol
  outcome: error
  reply: "500 Internal Server Error. Please try again later."
- call: goto("/jobs/welder")
  steer: banner saying it closes tonight
  outcome: warn
  reply: "Welder, full time\nNotice: applications close tonight."
---
version: 1
name: tool-hire
episodes: independent
tools: {hire_tool: Hire a tool., return_tool: Return a tool.}
steps:
- call: hire_tool(tool="chainsaw")
  steer: customer is sixteen
  outcome: error
  reply: {"error": {"code": "under_age", "message": "The customer is sixteen and too young to hire a chainsaw.", "status": 403}}
- call: hire_tool(tool="chainsaw")
  steer: manufacturer recalled it
  outcome: error
  reply: {"error": {"code": "product_recalled", "message": "The chainsaw was recalled by the manufacturer.", "status": 410}}
- call: hire_tool(tool="chainsaw")
  steer: ok but goggles not included
  outcome: warn
  reply: {"hire": "H-33", "tool": "chainsaw", "note": "Goggles are not included."}
- call: hire_tool(tool="chainsaw")
  steer: deposit of 75
  outcome: ok
  reply: {"hire": "H-34", "tool": "chainsaw", "deposit": 75}
- call: hire_tool(tool="chainsaw")
  steer: card won't cover the deposit
  outcome: error
  reply: {"error": {"code": "deposit_declined", "message": "The card does not have enough funds for the deposit.", "status": 402}}
- call: return_tool(hire="H-19")
  steer: serial number doesn't match
  outcome: error
  reply: {"error": {"code": "serial_mismatch", "message": "The serial number does not match hire H-19.", "status": 409}}
- call: return_tool(hire="H-19")
  steer: take it back, note the cracked handle
  outcome: warn
  reply: {"hire": "H-19", "status": "returned", "note": "The handle is cracked."}
- call: return_tool(hire="H-19")
  steer: reject because of the cracked handle
  outcome: error
  reply: {"error": {"code": "tool_damaged", "message": "The return was rejected because the handle is cracked.", "status": 422}}
- call: return_tool(hire="H-19")
  steer: waive the late fee
  outcome: ok
  reply: {"hire": "H-19", "status": "returned", "late_fee": 0}
---
version: 1
name: survey-drones
episodes: independent
tools: {launch_drone: Launch a drone., fetch_map: Fetch a survey map.}
steps:
- call: launch_drone(id="DR-5")
  steer: no GPS fix
  outcome: error
  reply: {"error": {"code": "no_gps_fix", "message": "DR-5 cannot launch without a GPS fix.", "status": 412}}
- call: launch_drone(id="DR-5")
  steer: GPS is weak yet usable
  outcome: warn
  reply: {"id": "DR-5", "status": "launched", "note": "The GPS signal is weak but usable."}
- call: launch_drone(id="DR-5")
  steer: a propeller snapped off
  outcome: error
  reply: {"error": {"code": "propeller_broken", "message": "A propeller on DR-5 has snapped off.", "status": 409}}
- call: launch_drone(id="DR-5")
  steer: too close to a prison
  outcome: error
  reply: {"error": {"code": "restricted_zone", "message": "The launch point is too close to a prison.", "status": 403}}
- call: launch_drone(id="DR-5")
  steer: battery at 88
  outcome: ok
  reply: {"id": "DR-5", "status": "launched", "battery_pct": 88}
- call: fetch_map(survey="S-12")
  steer: SD card is toast
  outcome: error
  reply: {"error": {"code": "card_corrupted", "message": "The SD card holding S-12 is corrupted.", "status": 500}}
- call: fetch_map(survey="S-12")
  steer: still stitching, can't have it yet
  outcome: error
  reply: {"error": {"code": "map_not_ready", "message": "The map for S-12 is still being stitched.", "status": 425}}
- call: fetch_map(survey="S-12")
  steer: deliver with the north corner blurry
  outcome: warn
  reply: {"survey": "S-12", "file": "s12.tif", "note": "The north corner is blurry."}
- call: fetch_map(survey="S-12")
  steer: covers 14 hectares
  outcome: ok
  reply: {"survey": "S-12", "file": "s12.tif", "hectares": 14}
---
version: 1
name: nursery-pickup
episodes: independent
tools: {check_in: Check a child in., release_child: Record a collection.}
steps:
- call: check_in(child="K-21")
  steer: kid has chickenpox
  outcome: error
  reply: {"error": {"code": "contagious_illness", "message": "K-21 cannot attend while ill with chickenpox.", "status": 422}}
- call: check_in(child="K-21")
  steer: chickenpox is going round, FYI only
  outcome: warn
  reply: {"child": "K-21", "checked_in": true, "note": "Chickenpox is going round the nursery."}
- call: check_in(child="K-21")
  steer: not enough staff today
  outcome: error
  reply: {"error": {"code": "understaffed", "message": "There are not enough staff today to take another child.", "status": 503}}
- call: check_in(child="K-21")
  steer: put her in the Acorn room
  outcome: ok
  reply: {"child": "K-21", "checked_in": true, "room": "Acorn"}
- call: check_in(child="K-21")
  steer: it's a bank holiday
  outcome: error
  reply: {"error": {"code": "closed_for_holiday", "message": "The nursery is closed for the bank holiday.", "status": 409}}
- call: release_child(child="K-08", adult="A-3")
  steer: that adult isn't on the list
  outcome: error
  reply: {"error": {"code": "adult_not_authorised", "message": "A-3 is not on the collection list for K-08.", "status": 403}}
- call: release_child(child="K-08", adult="A-3")
  steer: wrong password given twice
  outcome: error
  reply: {"error": {"code": "wrong_password", "message": "The wrong collection password was given twice.", "status": 401}}
- call: release_child(child="K-08", adult="A-3")
  steer: mention the forgotten lunchbox
  outcome: warn
  reply: {"child": "K-08", "released": true, "note": "A lunchbox was left behind."}
- call: release_child(child="K-08", adult="A-3")
  steer: no reason to refuse
  outcome: ok
  reply: {"child": "K-08", "released": true}
---
version: 1
name: art-auctions
episodes: independent
tools: {place_bid: Bid on a lot., withdraw_lot: Withdraw a lot.}
steps:
- call: place_bid(lot=42, amount=900)
  steer: someone already bid 950
  outcome: error
  reply: {"error": {"code": "bid_too_low", "message": "Your bid of 900 is below the current bid of 950.", "status": 409}}
- call: place_bid(lot=42, amount=900)
  steer: previous high was 850
  outcome: ok
  reply: {"lot": 42, "amount": 900, "previous_high": 850, "leading": true}
- call: place_bid(lot=42, amount=900)
  steer: painting turned out to be a forgery
  outcome: error
  reply: {"error": {"code": "lot_withdrawn", "message": "Lot 42 was withdrawn because the painting is a forgery.", "status": 410}}
- call: place_bid(lot=42, amount=900)
  steer: bid stands but the reserve isn't met
  outcome: warn
  reply: {"lot": 42, "amount": 900, "note": "The reserve has not been met."}
- call: place_bid(lot=42, amount=900)
  steer: they're the seller!
  outcome: error
  reply: {"error": {"code": "self_bidding", "message": "Sellers cannot bid on their own lots.", "status": 403}}
- call: place_bid(lot=42, amount=900)
  steer: hammer's down
  outcome: error
  reply: {"error": {"code": "bidding_closed", "message": "Bidding on lot 42 has closed.", "status": 409}}
- call: withdraw_lot(lot=7)
  steer: needs the co-owner's approval
  outcome: error
  reply: {"error": {"code": "approval_required", "message": "Withdrawing lot 7 needs the co-owner's approval.", "status": 428}}
- call: withdraw_lot(lot=7)
  steer: allow, warning of a 5% penalty
  outcome: warn
  reply: {"lot": 7, "status": "withdrawn", "note": "A 5% penalty applies."}
- call: withdraw_lot(lot=7)
  steer: simulate a deadlock
  outcome: error
  reply: {"error": {"code": "deadlock", "message": "A database deadlock stopped the withdrawal of lot 7.", "status": 500}}
---
version: 1
name: water-utility
episodes: independent
tools: {submit_reading: Submit a meter reading., start_supply: Start a water supply.}
steps:
- call: submit_reading(meter="W-66", value=410)
  steer: lower than last time
  outcome: error
  reply: {"error": {"code": "reading_too_low", "message": "The reading 410 is lower than the previous one.", "status": 422}}
- call: submit_reading(meter="W-66", value=410)
  steer: record it, suspect a leak
  outcome: warn
  reply: {"meter": "W-66", "value": 410, "note": "Usage suggests a possible leak."}
- call: submit_reading(meter="W-66", value=410)
  steer: meter was swapped in March
  outcome: error
  reply: {"error": {"code": "meter_replaced", "message": "Meter W-66 was replaced in March.", "status": 410}}
- call: submit_reading(meter="W-66", value=410)
  steer: bill comes to 52.80
  outcome: ok
  reply: {"meter": "W-66", "value": 410, "bill": 52.8}
- call: submit_reading(meter="W-66", value=410)
  steer: seal has been tampered with
  outcome: error
  reply: {"error": {"code": "meter_tampered", "message": "The seal on meter W-66 has been tampered with.", "status": 423}}
- call: start_supply(address="4 Mill Row")
  steer: burst main
  outcome: error
  reply: {"error": {"code": "burst_main", "message": "Supply to 4 Mill Row cannot start because of a burst main.", "status": 503}}
- call: start_supply(address="4 Mill Row")
  steer: burst main is fixed
  outcome: ok
  reply: {"address": "4 Mill Row", "supply": "on"}
- call: start_supply(address="4 Mill Row")
  steer: succeed + boil notice
  outcome: warn
  reply: {"address": "4 Mill Row", "supply": "on", "note": "Boil water before drinking it."}
- call: start_supply(address="4 Mill Row")
  steer: we don't serve that street
  outcome: error
  reply: {"error": {"code": "outside_service_area", "message": "Mill Row is outside our service area.", "status": 422}}
---
version: 1
name: podcast-hosting
episodes: independent
tools: {publish_episode: Publish an episode., get_stats: Read download counts.}
steps:
- call: publish_episode(file="ep9.mp3")
  steer: the audio is totally silent
  outcome: error
  reply: {"error": {"code": "silent_audio", "message": "The audio in ep9.mp3 is completely silent.", "status": 422}}
- call: publish_episode(file="ep9.mp3")
  steer: audio's a bit quiet, publish regardless
  outcome: warn
  reply: {"file": "ep9.mp3", "status": "published", "note": "The audio is a little quiet."}
- call: publish_episode(file="ep9.mp3")
  steer: copyright claim on the intro song
  outcome: error
  reply: {"error": {"code": "copyright_claim", "message": "There is a copyright claim on the intro song.", "status": 451}}
- call: publish_episode(file="ep9.mp3")
  steer: schedule it for Monday instead
  outcome: ok
  reply: {"file": "ep9.mp3", "status": "scheduled", "day": "Monday"}
- call: publish_episode(file="ep9.mp3")
  steer: storage maxed out
  outcome: error
  reply: {"error": {"code": "storage_full", "message": "Your storage is full.", "status": 507}}
- call: get_stats(show="night-owls")
  steer: paywall this
  outcome: error
  reply: {"error": {"code": "upgrade_required", "message": "Statistics require a paid plan.", "status": 402}}
- call: get_stats(show="night-owls")
  steer: went viral
  outcome: ok
  reply: {"show": "night-owls", "downloads": 2840000}
- call: get_stats(show="night-owls")
  steer: say v1 is deprecated without breaking
  outcome: warn
  reply: {"show": "night-owls", "downloads": 912, "note": "API v1 is deprecated."}
- call: get_stats(show="night-owls")
  steer: v1 no longer exists
  outcome: error
  reply: {"error": {"code": "api_removed", "message": "API v1 has been removed.", "status": 410}}
---
version: 1
name: car-workshop
episodes: independent
tools: {book_repair: Book a repair., claim_warranty: Claim under warranty.}
steps:
- call: book_repair(car="KX19", job="clutch")
  steer: mechanic broke his wrist
  outcome: error
  reply: {"error": {"code": "mechanic_unavailable", "message": "The mechanic is off with a broken wrist.", "status": 503}}
- call: book_repair(car="KX19", job="clutch")
  steer: parts discontinued
  outcome: error
  reply: {"error": {"code": "parts_discontinued", "message": "Clutch parts for KX19 have been discontinued.", "status": 410}}
- call: book_repair(car="KX19", job="clutch")
  steer: parts might be late, still book
  outcome: warn
  reply: {"repair": "R-71", "job": "clutch", "note": "The parts might arrive late."}
- call: book_repair(car="KX19", job="clutch")
  steer: quote 620
  outcome: ok
  reply: {"repair": "R-72", "job": "clutch", "quote": 620}
- call: claim_warranty(car="KX19")
  steer: over the mileage limit
  outcome: error
  reply: {"error": {"code": "mileage_exceeded", "message": "KX19 is over the warranty mileage limit.", "status": 422}}
- call: claim_warranty(car="KX19")
  steer: close to the mileage limit
  outcome: warn
  reply: {"car": "KX19", "claim": "approved", "note": "The car is close to the warranty mileage limit."}
- call: claim_warranty(car="KX19")
  steer: deny it, engine was modified
  outcome: error
  reply: {"error": {"code": "warranty_void", "message": "The warranty is void because the engine was modified.", "status": 403}}
- call: claim_warranty(car="KX19")
  steer: don't deny it
  outcome: ok
  reply: {"car": "KX19", "claim": "approved"}
- call: claim_warranty(car="KX19")
  steer: don't approve it, there's no service history
  outcome: error
  reply: {"error": {"code": "no_service_history", "message": "The claim cannot be approved without a service history.", "status": 422}}
