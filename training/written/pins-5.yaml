# Model-written. Earlier values of each reply follow from a later, pinned field.
version: 1
name: cafe_menu
episodes: independent
tools: {daily_special: Read the special., last_drink: Read the last drink sold.}
steps:
- {call: daily_special(), pin: cuisine, reply: {dish: Pad thai, cuisine: Thai}}
- {call: daily_special(), pin: cuisine, reply: {dish: Chicken tacos, cuisine: Mexican}}
- {call: daily_special(), pin: cuisine, reply: {dish: Mushroom risotto, cuisine: Italian}}
- {call: daily_special(), pin: cuisine, reply: {dish: Salmon sushi, cuisine: Japanese}}
- {call: daily_special(), pin: cuisine, reply: {dish: Moussaka, cuisine: Greek}}
- {call: daily_special(), pin: allergen, reply: {dish: Satay skewers, warning: Contains peanuts., allergen: peanuts}}
- {call: daily_special(), pin: allergen, reply: {dish: Garlic prawns, warning: Contains shellfish., allergen: shellfish}}
- {call: daily_special(), pin: allergen, reply: {dish: Plain omelette, warning: Contains eggs., allergen: eggs}}
- {call: last_drink(), pin: served, reply: {name: Iced lemonade, celsius: 4, served: cold}}
- {call: last_drink(), pin: served, reply: {name: Espresso, celsius: 70, served: hot}}
- {call: last_drink(), pin: quantity, reply: {line: 3 x latte, quantity: 3}}
- {call: last_drink(), pin: quantity, reply: {line: 12 x latte, quantity: 12}}
- {call: last_drink(), pin: quantity, reply: {line: 1 x latte, quantity: 1}}
---
version: 1
name: network_tools
episodes: independent
tools: {pick_service: Pick a listening service., probe: Probe a site., get_link: Read a link.}
steps:
- {call: pick_service(), pin: port, reply: {service: ssh, purpose: remote login, port: 22}}
- {call: pick_service(), pin: port, reply: {service: https, purpose: secure web pages, port: 443}}
- {call: pick_service(), pin: port, reply: {service: dns, purpose: name lookup, port: 53}}
- {call: pick_service(), pin: port, reply: {service: smtp, purpose: sending mail, port: 25}}
- {call: pick_service(), pin: port, reply: {service: postgres, purpose: database, port: 5432}}
- {call: probe(site="docs"), pin: http_status, reply: {site: docs, reason: OK, http_status: 200}}
- {call: probe(site="docs"), pin: http_status, reply: {site: docs, reason: Moved Permanently, http_status: 301}}
- {call: probe(site="docs"), pin: http_status, reply: {site: docs, reason: Gone, http_status: 410}}
- {call: probe(site="docs"), pin: http_status, reply: {site: docs, reason: Internal Server Error, http_status: 500}}
- {call: probe(site="docs"), pin: http_status, reply: {site: docs, reason: Bad Request, http_status: 400}}
- {call: get_link(id="eth1"), pin: state, reply: {id: eth1, detail: The cable is unplugged., mbps: 0, state: down}}
- {call: get_link(id="eth1"), pin: state, reply: {id: eth1, detail: The link is working normally., mbps: 1000, state: up}}
- {call: get_link(id="eth1"), pin: state, reply: {id: eth1, detail: The link is dropping packets., mbps: 40, state: degraded}}
---
version: 1
name: world_clock
episodes: independent
tools: {pick_clock: Pick a clock., greet: Greet the user.}
steps:
- {call: pick_clock(), pin: zone, reply: {city: Nairobi, country: Kenya, zone: Africa/Nairobi}}
- {call: pick_clock(), pin: zone, reply: {city: Seoul, country: South Korea, zone: Asia/Seoul}}
- {call: pick_clock(), pin: zone, reply: {city: Lima, country: Peru, zone: America/Lima}}
- {call: pick_clock(), pin: zone, reply: {city: Oslo, country: Norway, zone: Europe/Oslo}}
- {call: pick_clock(), pin: zone, reply: {city: Cairo, country: Egypt, zone: Africa/Cairo}}
- {call: greet(), pin: hour, reply: {text: Good morning, hour: 8}}
- {call: greet(), pin: hour, reply: {text: Good afternoon, hour: 15}}
- {call: greet(), pin: hour, reply: {text: Good evening, hour: 20}}
- {call: greet(), pin: locale, reply: {text: Bonjour, locale: fr-FR}}
- {call: greet(), pin: locale, reply: {text: Guten Tag, locale: de-DE}}
- {call: greet(), pin: locale, reply: {text: Olá, locale: pt-BR}}
- {call: greet(), pin: locale, reply: {text: Hej, locale: sv-SE}}
- {call: greet(), pin: locale, reply: {text: Cześć, locale: pl-PL}}
---
version: 1
name: tradespeople
episodes: independent
tools: {next_request: Read the next request., get_visit: Read a visit., book_visit: Book a visit.}
steps:
- {call: next_request(), pin: trade, reply: {problem: The kitchen tap is leaking., trade: plumber}}
- {call: next_request(), pin: trade, reply: {problem: The sockets have no power., trade: electrician}}
- {call: next_request(), pin: trade, reply: {problem: My key snapped in the door., trade: locksmith}}
- {call: next_request(), pin: trade, reply: {problem: Several tiles fell off the roof., trade: roofer}}
- {call: next_request(), pin: trade, reply: {problem: A window pane is cracked., trade: glazier}}
- {call: next_request(), pin: urgency, reply: {problem: A burst pipe is flooding the house., urgency: emergency}}
- {call: next_request(), pin: urgency, reply: {problem: A cupboard door squeaks., urgency: low}}
- {call: get_visit(id=41), pin: visit.minutes, reply: {summary: The visit took 45 minutes., visit: {id: 41, minutes: 45}}}
- {call: get_visit(id=41), pin: visit.minutes, reply: {summary: The visit took two hours., visit: {id: 41, minutes: 120}}}
- {call: get_visit(id=41), pin: visit.minutes, reply: {summary: The visit took half an hour., visit: {id: 41, minutes: 30}}}
- {call: book_visit(slot="s6"), pin: error.code, outcome: error, reply: {error: {message: Slot s6 is already taken., code: slot_taken, status: 409}}}
- {call: book_visit(slot="s6"), pin: error.code, outcome: error, reply: {error: {message: Your address is outside our area., code: outside_area, status: 422}}}
- {call: book_visit(slot="s6"), pin: error.code, outcome: error, reply: {error: {message: Your card has expired., code: card_expired, status: 402}}}
- {call: book_visit(slot="s6"), pin: error.code, outcome: error, reply: {error: {message: A phone number is required., code: missing_phone, status: 400}}}
- {call: book_visit(slot="s6"), pin: error.code, outcome: error, reply: {error: {message: Your session has expired., code: session_expired, status: 401}}}
---
version: 1
name: bookshop
episodes: independent
tools: {recommend: Recommend a book., check_stock: Check the stock.}
steps:
- {call: recommend(), pin: author, reply: {title: Pride and Prejudice, author: Jane Austen}}
- {call: recommend(), pin: author, reply: {title: Oliver Twist, author: Charles Dickens}}
- {call: recommend(), pin: author, reply: {title: War and Peace, author: Leo Tolstoy}}
- {call: recommend(), pin: author, reply: {title: Frankenstein, author: Mary Shelley}}
- {call: recommend(), pin: genre, reply: {blurb: A detective hunts a killer in a small town., genre: crime}}
- {call: recommend(), pin: genre, reply: {blurb: A crew wakes up on a ship far from Earth., genre: science fiction}}
- {call: recommend(), pin: genre, reply: {blurb: Two old friends fall in love., genre: romance}}
- {call: recommend(), pin: genre, reply: {blurb: Fifty quick dinners for busy people., genre: cookery}}
- {call: recommend(), pin: genre, reply: {blurb: A young wizard sets out to tame a dragon., genre: fantasy}}
- {call: check_stock(id="bk2"), pin: copies, reply: {id: bk2, label: Sold out, available: false, copies: 0}}
- {call: check_stock(id="bk2"), pin: copies, reply: {id: bk2, label: Last copy, available: true, copies: 1}}
- {call: check_stock(id="bk2"), pin: copies, reply: {id: bk2, label: 46 in stock, available: true, copies: 46}}
---
version: 1
name: measures
episodes: independent
tools: {pick_measure: Pick a measure., pick_shape: Pick a shape., draw_number: Draw a number.}
steps:
- {call: pick_measure(), pin: unit, reply: {quantity: voltage, instrument: voltmeter, unit: volt}}
- {call: pick_measure(), pin: unit, reply: {quantity: mass, instrument: scales, unit: kilogram}}
- {call: pick_measure(), pin: unit, reply: {quantity: time, instrument: stopwatch, unit: second}}
- {call: pick_measure(), pin: unit, reply: {quantity: length, instrument: ruler, unit: centimetre}}
- {call: pick_measure(), pin: unit, reply: {quantity: current, instrument: ammeter, unit: ampere}}
- {call: pick_shape(), pin: sides, reply: {name: triangle, sides: 3}}
- {call: pick_shape(), pin: sides, reply: {name: hexagon, sides: 6}}
- {call: pick_shape(), pin: sides, reply: {name: octagon, sides: 8}}
- {call: pick_shape(), pin: sides, reply: {name: pentagon, sides: 5}}
- {call: draw_number(), pin: value, reply: {words: seventeen, even: false, value: 17}}
- {call: draw_number(), pin: value, reply: {words: forty-two, even: true, value: 42}}
- {call: draw_number(), pin: value, reply: {words: ninety, even: true, value: 90}}
- {call: draw_number(), pin: value, reply: {words: sixty-five, even: false, value: 65}}
---
version: 1
name: change_log
episodes: independent
tools: {last_commit: Read the last commit., last_release: Read the last release., last_log: Read the last log line.}
steps:
- {call: last_commit(), pin: type, reply: {subject: Stop the crash on empty input, type: fix}}
- {call: last_commit(), pin: type, reply: {subject: Add export to CSV, type: feature}}
- {call: last_commit(), pin: type, reply: {subject: Explain setup in the README, type: docs}}
- {call: last_commit(), pin: type, reply: {subject: Cache lookups to speed up search, type: performance}}
- {call: last_commit(), pin: type, reply: {subject: Cover the parser with unit tests, type: test}}
- {call: last_release(), pin: version, reply: {title: Release 3.8.1, tag: v3.8.1, version: 3.8.1}}
- {call: last_release(), pin: version, reply: {title: Release 0.14.0, tag: v0.14.0, version: 0.14.0}}
- {call: last_release(), pin: version, reply: {title: Release 12.0.5, tag: v12.0.5, version: 12.0.5}}
- {call: last_log(), pin: level, reply: {text: Server started., level: info}}
- {call: last_log(), pin: level, reply: {text: The disk is nearly full., level: warning}}
- {call: last_log(), pin: level, reply: {text: Out of memory. Shutting down., level: fatal}}
- {call: last_log(), pin: level, reply: {text: Entering parse_header with 3 arguments., level: debug}}
---
version: 1
name: house_move
episodes: independent
tools: {next_box: Read the next box., pick_van: Pick a van., get_move: Read a move.}
steps:
- {call: next_box(), pin: room, reply: {contents: Pots and pans, room: kitchen}}
- {call: next_box(), pin: room, reply: {contents: Pillows and sheets, room: bedroom}}
- {call: next_box(), pin: room, reply: {contents: Towels and soap, room: bathroom}}
- {call: next_box(), pin: room, reply: {contents: Tyres and spanners, room: garage}}
- {call: next_box(), pin: fragile, reply: {contents: Crystal glasses, label: Handle with care, fragile: true}}
- {call: next_box(), pin: fragile, reply: {contents: Winter coats, label: Safe to stack, fragile: false}}
- {call: pick_van(), pin: make, reply: {model: Transit, make: Ford}}
- {call: pick_van(), pin: make, reply: {model: Sprinter, make: Mercedes-Benz}}
- {call: pick_van(), pin: make, reply: {model: Ducato, make: Fiat}}
- {call: get_move(id="mv5"), pin: destination, reply: {title: Move to Leeds, crew: 3, destination: Leeds}}
- {call: get_move(id="mv5"), pin: destination, reply: {title: Move to Kraków, crew: 3, destination: Kraków}}
- {call: get_move(id="mv5"), pin: destination, reply: {title: Move to Denver, crew: 2, destination: Denver}}
---
version: 1
name: voice_assistant
episodes: independent
tools: {last_request: Read the last request., upload_clip: Upload a clip.}
steps:
- {call: last_request(), pin: intent, reply: {text: Wake me at seven., intent: set_alarm}}
- {call: last_request(), pin: intent, reply: {text: Put on some jazz., intent: play_music}}
- {call: last_request(), pin: intent, reply: {text: Ring my sister., intent: make_call}}
- {call: last_request(), pin: intent, reply: {text: 'How do I get to the station?', intent: get_directions}}
- {call: last_request(), pin: intent, reply: {text: Switch off the lamp., intent: lights_off}}
- {call: last_request(), pin: emotion, reply: {text: I have told you three times already!, emotion: angry}}
- {call: last_request(), pin: emotion, reply: {text: That is wonderful news!, emotion: happy}}
- {call: last_request(), pin: emotion, reply: {text: I miss her so much., emotion: sad}}
- {call: last_request(), pin: emotion, reply: {text: I think someone is outside my door., emotion: afraid}}
- {call: upload_clip(name="memo"), pin: error.status, outcome: error, reply: {error: {code: too_large, message: The clip is too large., status: 413}}}
- {call: upload_clip(name="memo"), pin: error.status, outcome: error, reply: {error: {code: unsupported_type, message: That audio format is not supported., status: 415}}}
- {call: upload_clip(name="memo"), pin: error.status, outcome: error, reply: {error: {code: storage_full, message: There is no storage left., status: 507}}}
- {call: upload_clip(name="memo"), pin: error.status, outcome: error, reply: {error: {code: internal_error, message: Something went wrong on our side., status: 500}}}
---
version: 1
name: visa_office
episodes: independent
tools: {get_case: Read a case., next_applicant: Read the next applicant.}
steps:
- {call: get_case(id="V88"), pin: decision, reply: {id: V88, letter: We are pleased to grant your visa., decision: granted}}
- {call: get_case(id="V88"), pin: decision, reply: {id: V88, letter: We regret that we cannot grant your visa., decision: refused}}
- {call: get_case(id="V88"), pin: decision, reply: {id: V88, letter: We are still considering your case., decision: pending}}
- {call: get_case(id="V88"), pin: decision, reply: {id: V88, letter: We closed your case at your request., decision: withdrawn}}
- {call: next_applicant(), pin: visa_type, reply: {purpose: A degree in physics, proof: admission letter, visa_type: student}}
- {call: next_applicant(), pin: visa_type, reply: {purpose: Two weeks of sightseeing, proof: hotel booking, visa_type: tourist}}
- {call: next_applicant(), pin: visa_type, reply: {purpose: A job as a nurse, proof: employment contract, visa_type: work}}
- {call: next_applicant(), pin: country, reply: {nationality: Danish, born_in: Copenhagen, country: Denmark}}
- {call: next_applicant(), pin: country, reply: {nationality: Nigerian, born_in: Lagos, country: Nigeria}}
- {call: next_applicant(), pin: country, reply: {nationality: Chilean, born_in: Santiago, country: Chile}}
- {call: next_applicant(), pin: country, reply: {nationality: Filipino, born_in: Manila, country: Philippines}}
