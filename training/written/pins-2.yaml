# Model-written. Earlier values of each reply follow from a later, pinned field.
version: 1
name: atlas
episodes: independent
tools: {quiz_country: Draw a country., pick_landmark: Pick a landmark., get_branch: Read a branch.}
steps:
- {call: quiz_country(), pin: country, reply: {capital: Athens, continent: Europe, country: Greece}}
- {call: quiz_country(), pin: country, reply: {capital: Hanoi, continent: Asia, country: Vietnam}}
- {call: quiz_country(), pin: country, reply: {capital: Buenos Aires, continent: South America, country: Argentina}}
- {call: quiz_country(), pin: country, reply: {capital: Accra, continent: Africa, country: Ghana}}
- {call: quiz_country(), pin: code, reply: {name: Sweden, currency: SEK, code: SE}}
- {call: quiz_country(), pin: code, reply: {name: Mexico, currency: MXN, code: MX}}
- {call: quiz_country(), pin: code, reply: {name: New Zealand, currency: NZD, code: NZ}}
- {call: pick_landmark(), pin: city, reply: {name: Eiffel Tower, city: Paris}}
- {call: pick_landmark(), pin: city, reply: {name: Colosseum, city: Rome}}
- {call: pick_landmark(), pin: city, reply: {name: Golden Gate Bridge, rating: 4.8, city: San Francisco}}
- {call: pick_landmark(), pin: city, reply: {name: Big Ben, rating: 4.6, city: London}}
- {call: get_branch(id="b7"), pin: address.state, reply: {id: b7, address: {city: Houston, state: Texas}}}
- {call: get_branch(id="b7"), pin: address.state, reply: {id: b7, address: {city: Miami, state: Florida}}}
- {call: get_branch(id="b2"), pin: address.state, reply: {id: b2, address: {city: Chicago, state: IL}}}
- {call: get_branch(id="b2"), pin: address.state, reply: {id: b2, address: {city: Seattle, state: WA}}}
- {call: get_branch(id="b9"), pin: country, reply: {name: Istanbul Central, city: Istanbul, staff: 12, open: true, country: Turkey}}
- {call: get_branch(id="b9"), pin: country, reply: {name: Dublin Central, city: Dublin, staff: 9, open: true, country: Ireland}}
- {call: get_branch(id="b9"), pin: country, reply: {name: Shanghai Central, city: Shanghai, staff: 31, open: true, country: China}}
---
version: 1
name: payments
episodes: independent
tools: {charge: Charge a customer., get_payment: Read a payment.}
steps:
- {call: get_payment(id="py_44"), pin: status, reply: {id: py_44, message: The payment was refunded in full., status: refunded}}
- {call: get_payment(id="py_44"), pin: status, reply: {id: py_44, message: The bank declined the card., status: declined}}
- {call: get_payment(id="py_44"), pin: status, reply: {id: py_44, message: The payment is waiting for the bank., status: pending}}
- {call: get_payment(id="py_90"), pin: status, reply: {message: Payment received. Thank you., amount: 60, status: paid}}
- {call: get_payment(id="py_90"), pin: status, reply: {message: The customer has disputed this charge., amount: 60, status: disputed}}
- {call: get_payment(id="py_13"), pin: amount, reply: {summary: Charged $42.75 to the card., currency: USD, amount: 42.75}}
- {call: get_payment(id="py_13"), pin: amount, reply: {summary: Charged $318 to the card., currency: USD, amount: 318}}
- {call: get_payment(id="py_27"), pin: currency, reply: {display: £20.00, amount: 20, currency: GBP}}
- {call: get_payment(id="py_27"), pin: currency, reply: {display: €20.00, amount: 20, currency: EUR}}
- {call: get_payment(id="py_58"), pin: last4, reply: {description: Visa ending in 7731, last4: "7731"}}
- {call: get_payment(id="py_58"), pin: last4, reply: {description: Visa ending in 0264, last4: "0264"}}
- {call: charge(customer="c5"), pin: error.status, outcome: error, reply: {error: {code: payment_required, message: The card has insufficient funds., status: 402}}}
- {call: charge(customer="c5"), pin: error.status, outcome: error, reply: {error: {code: not_found, message: Customer c5 does not exist., status: 404}}}
- {call: charge(customer="c5"), pin: error.status, outcome: error, reply: {error: {code: account_locked, message: The account of customer c5 is locked., status: 423}}}
- {call: charge(customer="c5"), pin: error.status, outcome: error, reply: {error: {code: bad_gateway, message: The upstream bank sent an invalid response., status: 502}}}
- {call: charge(customer="c8"), pin: error.status, outcome: error, reply: {error: {code: bad_request, message: The request is missing an amount., status: 400}}}
- {call: charge(customer="c8"), pin: error.status, outcome: error, reply: {error: {code: too_many_requests, message: Rate limit exceeded. Slow down., status: 429}}}
- {call: charge(customer="c8"), pin: error.status, outcome: error, reply: {error: {code: gone, message: Customer c8 was permanently deleted., status: 410}}}
---
version: 1
name: parcel_tracking
episodes: independent
tools: {track: Track a parcel., last_scan: Read the last scan.}
steps:
- {call: track(id="ZX81"), pin: state, reply: {text: Your parcel has been delivered., state: delivered}}
- {call: track(id="ZX81"), pin: state, reply: {text: Your parcel is on its way., state: in_transit}}
- {call: track(id="ZX81"), pin: state, reply: {text: Your parcel was sent back to the sender., state: returned}}
- {call: track(id="QP40"), pin: state, reply: {text: "Sorry, we cannot find your parcel.", delivered: false, state: lost}}
- {call: track(id="QP40"), pin: state, reply: {text: Your parcel is being held at customs., delivered: false, state: customs_hold}}
- {call: track(id="QP40"), pin: signed_by, reply: {text: Delivered and signed for by R. Okafor., signed_by: R. Okafor}}
- {call: track(id="QP40"), pin: signed_by, reply: {text: Delivered and signed for by M. Silva., signed_by: M. Silva}}
- {call: last_scan(), pin: location, reply: {event: Arrived at the Leipzig hub., time: "04:10", location: Leipzig}}
- {call: last_scan(), pin: location, reply: {event: Arrived at the Denver hub., time: "22:45", location: Denver}}
- {call: last_scan(), pin: days_left, reply: {event: Due in 6 days., days_left: 6}}
- {call: last_scan(), pin: days_left, reply: {event: Due in 2 days., days_left: 2}}
---
version: 1
name: uptime
episodes: independent
tools: {probe: Probe a site., latest_log: Read the newest log line., open_port: Describe an open port.}
steps:
- {call: probe(site="shop"), pin: code, reply: {reason: OK, healthy: true, code: 200}}
- {call: probe(site="shop"), pin: code, reply: {reason: Not Found, healthy: false, code: 404}}
- {call: probe(site="shop"), pin: code, reply: {reason: Service Unavailable, healthy: false, code: 503}}
- {call: probe(site="wiki"), pin: code, reply: {reason: Moved Permanently, ms: 41, code: 301}}
- {call: probe(site="wiki"), pin: code, reply: {reason: Forbidden, ms: 28, code: 403}}
- {call: probe(site="wiki"), pin: code, reply: {reason: Internal Server Error, ms: 390, code: 500}}
- {call: probe(site="api"), pin: up, reply: {detail: The site is responding normally., up: true}}
- {call: probe(site="api"), pin: up, reply: {detail: The site is not responding., up: false}}
- {call: latest_log(), pin: level, reply: {line: Server started successfully., level: info}}
- {call: latest_log(), pin: level, reply: {line: Failed to connect to the database., level: error}}
- {call: latest_log(), pin: level, reply: {line: Disk space is running low., host: web-2, level: warning}}
- {call: open_port(), pin: port, reply: {service: ssh, port: 22}}
- {call: open_port(), pin: port, reply: {service: https, port: 443}}
- {call: open_port(), pin: port, reply: {service: postgres, protocol: tcp, port: 5432}}
- {call: open_port(), pin: port, reply: {service: dns, protocol: udp, port: 53}}
---
version: 1
name: media_shelf
episodes: independent
tools: {now_playing: Show the current track., pick_film: Pick a film., pick_novel: Pick a novel.}
steps:
- {call: now_playing(), pin: artist, reply: {track: Hey Jude, artist: The Beatles}}
- {call: now_playing(), pin: artist, reply: {track: Bohemian Rhapsody, artist: Queen}}
- {call: now_playing(), pin: artist, reply: {track: Dancing Queen, genre: pop, artist: ABBA}}
- {call: now_playing(), pin: artist, reply: {track: Three Little Birds, genre: reggae, artist: Bob Marley}}
- {call: now_playing(), pin: artist, reply: {track: So What, genre: jazz, volume: 6, artist: Miles Davis}}
- {call: pick_film(), pin: director, reply: {title: Jaws, year: 1975, director: Steven Spielberg}}
- {call: pick_film(), pin: director, reply: {title: Inception, year: 2010, director: Christopher Nolan}}
- {call: pick_film(), pin: director, reply: {title: Psycho, year: 1960, director: Alfred Hitchcock}}
- {call: pick_film(), pin: genre, reply: {title: Toy Story, for_children: true, genre: animation}}
- {call: pick_film(), pin: genre, reply: {title: The Exorcist, for_children: false, genre: horror}}
- {call: pick_novel(), pin: author, reply: {title: Murder on the Orient Express, genre: mystery, author: Agatha Christie}}
- {call: pick_novel(), pin: author, reply: {title: Foundation, genre: science fiction, author: Isaac Asimov}}
- {call: pick_novel(), pin: author, reply: {title: The Old Man and the Sea, available: true, author: Ernest Hemingway}}
- {call: pick_novel(), pin: author, reply: {title: Beloved, available: true, author: Toni Morrison}}
---
version: 1
name: phrasebook
episodes: independent
tools: {random_phrase: Draw a phrase., word_pair: Draw a word and its partner., number_card: Draw a number.}
steps:
- {call: random_phrase(), pin: language, reply: {text: Bonjour, language: French}}
- {call: random_phrase(), pin: language, reply: {text: Buenos días, language: Spanish}}
- {call: random_phrase(), pin: language, reply: {text: Guten Morgen, level: A1, language: German}}
- {call: random_phrase(), pin: locale, reply: {text: Grazie mille, language: Italian, locale: it-IT}}
- {call: random_phrase(), pin: locale, reply: {text: Muito obrigado, language: Portuguese, locale: pt-BR}}
- {call: random_phrase(), pin: locale, reply: {text: Dank je wel, language: Dutch, locale: nl-NL}}
- {call: word_pair(), pin: opposite, reply: {word: hot, opposite: cold}}
- {call: word_pair(), pin: opposite, reply: {word: early, opposite: late}}
- {call: word_pair(), pin: plural, reply: {word: mouse, plural: mice}}
- {call: word_pair(), pin: plural, reply: {word: child, plural: children}}
- {call: word_pair(), pin: past, reply: {word: swim, regular: false, past: swam}}
- {call: word_pair(), pin: past, reply: {word: climb, regular: true, past: climbed}}
- {call: number_card(), pin: value, reply: {words: seventeen, even: false, value: 17}}
- {call: number_card(), pin: value, reply: {words: forty-two, even: true, value: 42}}
- {call: number_card(), pin: value, reply: {words: nine, roman: IX, value: 9}}
- {call: number_card(), pin: value, reply: {words: twenty, roman: XX, value: 20}}
---
version: 1
name: crm
episodes: independent
tools: {next_lead: Read the next lead., get_employee: Read an employee.}
steps:
- {call: next_lead(), pin: email, reply: {name: Ines Duarte, company: Brightwell, email: ines.duarte@brightwell.example}}
- {call: next_lead(), pin: email, reply: {name: Paul Novak, company: Stonegate, email: paul.novak@stonegate.example}}
- {call: next_lead(), pin: email, reply: {first_name: Aiko, last_name: Mori, score: 71, email: aiko.mori@example.com}}
- {call: next_lead(), pin: email, reply: {first_name: Ben, last_name: Foster, score: 38, email: ben.foster@example.com}}
- {call: next_lead(), pin: website, reply: {company: Blue River Tools, website: blue-river-tools.example}}
- {call: next_lead(), pin: website, reply: {company: Maple Print, website: mapleprint.example}}
- {call: next_lead(), pin: phone, reply: {country: United Kingdom, city: London, phone: "+44 20 7946 0123"}}
- {call: next_lead(), pin: phone, reply: {country: United States, city: New York, phone: "+1 212 555 0147"}}
- {call: get_employee(id="e30"), pin: department, reply: {id: e30, title: Accountant, department: Finance}}
- {call: get_employee(id="e30"), pin: department, reply: {id: e30, title: Backend Developer, department: Engineering}}
- {call: get_employee(id="e64"), pin: department, reply: {title: Recruiter, years: 3, department: Human Resources}}
- {call: get_employee(id="e64"), pin: department, reply: {title: Lawyer, years: 8, department: Legal}}
- {call: get_employee(id="e12"), pin: manager, reply: {bio: Reports to Sofia Lund., remote: true, manager: Sofia Lund}}
- {call: get_employee(id="e12"), pin: manager, reply: {bio: Reports to Ahmed Karim., remote: false, manager: Ahmed Karim}}
---
version: 1
name: inbox
episodes: independent
tools: {newest_mail: Read the newest mail., mailbox_summary: Sum up the mailbox.}
steps:
- {call: newest_mail(), pin: spam, reply: {subject: You have won a free prize!, spam: true}}
- {call: newest_mail(), pin: spam, reply: {subject: Notes from today's meeting, spam: false}}
- {call: newest_mail(), pin: label, reply: {subject: Your invoice is ready, unread: true, label: billing}}
- {call: newest_mail(), pin: label, reply: {subject: New sign-in to your account, unread: true, label: security}}
- {call: newest_mail(), pin: sentiment, reply: {preview: "Thank you, this was a great help!", sentiment: positive}}
- {call: newest_mail(), pin: sentiment, reply: {preview: I am very unhappy with your service., sentiment: negative}}
- {call: newest_mail(), pin: attachment, reply: {subject: Signed contract attached, attachment: signed_contract.pdf}}
- {call: newest_mail(), pin: attachment, reply: {subject: Wedding photos attached, attachment: wedding_photos.zip}}
- {call: mailbox_summary(), pin: unread, reply: {text: You have 12 unread messages., unread: 12}}
- {call: mailbox_summary(), pin: unread, reply: {text: You have no unread messages., unread: 0}}
- {call: mailbox_summary(), pin: unread, reply: {text: You have 87 unread messages., folder: Inbox, unread: 87}}
---
version: 1
name: sports_desk
episodes: independent
tools: {latest_result: Read the latest result., pick_athlete: Pick an athlete., pick_gear: Pick equipment.}
steps:
- {call: latest_result(), pin: winner, reply: {headline: Falcons win the final, winner: Falcons}}
- {call: latest_result(), pin: winner, reply: {headline: Rovers win the final, crowd: 8200, winner: Rovers}}
- {call: latest_result(), pin: score, reply: {home_goals: 3, away_goals: 1, score: "3-1"}}
- {call: latest_result(), pin: score, reply: {home_goals: 0, away_goals: 2, score: "0-2"}}
- {call: latest_result(), pin: rank, reply: {medal: gold, rank: 1}}
- {call: latest_result(), pin: rank, reply: {medal: bronze, rank: 3}}
- {call: pick_athlete(), pin: sport, reply: {name: Serena Williams, sport: tennis}}
- {call: pick_athlete(), pin: sport, reply: {name: Michael Jordan, sport: basketball}}
- {call: pick_athlete(), pin: sport, reply: {name: Michael Phelps, retired: true, sport: swimming}}
- {call: pick_gear(), pin: sport, reply: {item: putter, price: 85, sport: golf}}
- {call: pick_gear(), pin: sport, reply: {item: puck, price: 4, sport: ice hockey}}
- {call: pick_gear(), pin: sport, reply: {item: bow and arrows, price: 160, sport: archery}}
---
version: 1
name: design_tokens
episodes: independent
tools: {accent_colour: Read the accent colour., get_image: Describe an image., get_unit: Describe a unit.}
steps:
- {call: accent_colour(), pin: hex, reply: {name: red, hex: "#ff0000"}}
- {call: accent_colour(), pin: hex, reply: {name: blue, hex: "#0000ff"}}
- {call: accent_colour(), pin: hex, reply: {name: white, dark: false, hex: "#ffffff"}}
- {call: accent_colour(), pin: hex, reply: {name: black, dark: true, hex: "#000000"}}
- {call: get_image(id=6), pin: size, reply: {width: 1920, height: 1080, orientation: landscape, size: 1920x1080}}
- {call: get_image(id=6), pin: size, reply: {width: 600, height: 900, orientation: portrait, size: 600x900}}
- {call: get_image(id=21), pin: file, reply: {alt: A dog on a beach, format: jpg, file: dog-on-beach.jpg}}
- {call: get_image(id=21), pin: file, reply: {alt: A red bicycle, format: webp, file: red-bicycle.webp}}
- {call: get_unit(id=2), pin: symbol, reply: {name: kilogram, measures: mass, symbol: kg}}
- {call: get_unit(id=2), pin: symbol, reply: {name: hertz, measures: frequency, symbol: Hz}}
- {call: get_unit(id=5), pin: symbol, reply: {name: kilometre, measures: length, symbol: km}}
- {call: get_unit(id=5), pin: symbol, reply: {name: millilitre, measures: volume, symbol: ml}}
