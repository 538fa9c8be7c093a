# Model-written. Earlier values of each reply follow from a later, pinned field.
version: 1
name: hardware_store
episodes: independent
tools: {pick_item: Pick an item., get_quote: Read a quote.}
steps:
- {call: pick_item(), pin: unit, reply: {item: Copper wire, quantity: 25, unit: metres}}
- {call: pick_item(), pin: unit, reply: {item: White paint, quantity: 5, unit: litres}}
- {call: pick_item(), pin: unit, reply: {item: Cement, quantity: 20, unit: kilograms}}
- {call: pick_item(), pin: unit, reply: {item: Work gloves, quantity: 3, unit: pairs}}
- {call: pick_item(), pin: unit, reply: {item: Masking tape, quantity: 6, unit: rolls}}
- {call: pick_item(), pin: aisle, reply: {name: Pipe wrench, aisle: plumbing}}
- {call: pick_item(), pin: aisle, reply: {name: Light switch, aisle: electrical}}
- {call: pick_item(), pin: aisle, reply: {name: Lawn rake, aisle: garden}}
- {call: pick_item(), pin: aisle, reply: {name: Wood screws, aisle: fasteners}}
- {call: get_quote(id="q3"), pin: band, reply: {item: Sandpaper sheet, price: 0.8, band: under $5}}
- {call: get_quote(id="q3"), pin: band, reply: {item: Cordless drill, price: 89, band: $50 to $100}}
- {call: get_quote(id="q3"), pin: band, reply: {item: Diesel generator, price: 2400, band: over $1000}}
---
version: 1
name: rail_info
episodes: independent
tools: {pick_station: Pick a station., get_train: Read a train.}
steps:
- {call: pick_station(), pin: country, reply: {station: Atocha, city: Madrid, country: Spain}}
- {call: pick_station(), pin: country, reply: {station: Shinjuku, city: Tokyo, country: Japan}}
- {call: pick_station(), pin: country, reply: {station: Hauptbahnhof, city: Berlin, country: Germany}}
- {call: pick_station(), pin: country, reply: {station: Union Station, city: Toronto, country: Canada}}
- {call: pick_station(), pin: country, reply: {station: Santa Apolónia, city: Lisbon, country: Portugal}}
- {call: pick_station(), pin: country, reply: {station: Flinders Street, city: Melbourne, country: Australia}}
- {call: get_train(id="IC52"), pin: status, reply: {id: IC52, notice: This train will not run today., status: cancelled}}
- {call: get_train(id="IC52"), pin: status, reply: {id: IC52, notice: This train is running late., status: delayed}}
- {call: get_train(id="IC52"), pin: status, reply: {id: IC52, notice: Please board now., status: boarding}}
- {call: get_train(id="IC52"), pin: status, reply: {id: IC52, notice: This train has reached its last stop., status: arrived}}
- {call: get_train(id="RE8"), pin: platform, reply: {notice: RE8 leaves from platform 11., platform: 11}}
- {call: get_train(id="RE8"), pin: platform, reply: {notice: RE8 leaves from platform 4., platform: 4}}
- {call: get_train(id="RE8"), pin: platform, reply: {notice: RE8 leaves from platform 27., platform: 27}}
---
version: 1
name: guest_feedback
episodes: independent
tools: {next_comment: Read the next comment.}
steps:
- {call: next_comment(), pin: sentiment, reply: {text: The staff were kind and the room was spotless., sentiment: positive}}
- {call: next_comment(), pin: sentiment, reply: {text: The room was dirty and nobody cared., sentiment: negative}}
- {call: next_comment(), pin: sentiment, reply: {text: We stayed two nights in March., sentiment: neutral}}
- {call: next_comment(), pin: sentiment, reply: {text: Lovely view but a terrible bed., sentiment: mixed}}
- {call: next_comment(), pin: language, reply: {text: La habitación era muy cómoda., language: Spanish}}
- {call: next_comment(), pin: language, reply: {text: Das Zimmer war sehr ruhig., language: German}}
- {call: next_comment(), pin: language, reply: {text: La chambre était très propre., language: French}}
- {call: next_comment(), pin: language, reply: {text: La camera era molto bella., language: Italian}}
- {call: next_comment(), pin: language, reply: {text: De kamer was erg schoon., language: Dutch}}
- {call: next_comment(), pin: stars, reply: {title: Never again, recommend: false, stars: 1}}
- {call: next_comment(), pin: stars, reply: {title: Perfect in every way, recommend: true, stars: 5}}
- {call: next_comment(), pin: stars, reply: {title: Rather disappointing, recommend: false, stars: 2}}
- {call: next_comment(), pin: stars, reply: {title: Very good overall, recommend: true, stars: 4}}
- {call: next_comment(), pin: topic, reply: {text: The connection kept dropping., topic: wifi}}
- {call: next_comment(), pin: topic, reply: {text: The eggs were cold., topic: breakfast}}
- {call: next_comment(), pin: topic, reply: {text: We could not find a space for the car., topic: parking}}
---
version: 1
name: certificates
episodes: independent
tools: {renew: Renew a certificate., inspect: Inspect a certificate.}
steps:
- {call: renew(id="crt9"), pin: error.status, outcome: error, reply: {error: {code: unauthorized, message: Sign in to renew certificates., status: 401}}}
- {call: renew(id="crt9"), pin: error.status, outcome: error, reply: {error: {code: forbidden, message: You may not renew crt9., status: 403}}}
- {call: renew(id="crt9"), pin: error.status, outcome: error, reply: {error: {code: not_found, message: Certificate crt9 does not exist., status: 404}}}
- {call: renew(id="crt9"), pin: error.status, outcome: error, reply: {error: {code: conflict, message: crt9 is already being renewed., status: 409}}}
- {call: renew(id="crt9"), pin: error.status, outcome: error, reply: {error: {code: rate_limited, message: Too many renewals. Try again later., status: 429}}}
- {call: renew(id="crt9"), pin: error.status, outcome: error, reply: {error: {code: unavailable, message: The service is down for maintenance., status: 503}}}
- {call: renew(id="crt9"), pin: error.status, outcome: error, reply: {error: {code: timeout, message: The issuer did not answer in time., status: 504}}}
- {call: renew(id="crt2"), pin: error.code, outcome: error, reply: {error: {message: crt2 has been revoked., code: revoked, status: 409}}}
- {call: renew(id="crt2"), pin: error.code, outcome: error, reply: {error: {message: The DNS check for crt2 failed., code: dns_check_failed, status: 422}}}
- {call: renew(id="crt2"), pin: error.code, outcome: error, reply: {error: {message: The key of crt2 is too short., code: key_too_short, status: 422}}}
- {call: renew(id="crt2"), pin: error.code, outcome: error, reply: {error: {message: Your certificate quota is used up., code: quota_exceeded, status: 429}}}
- {call: inspect(id="crt2"), pin: days_left, reply: {summary: Expires in 64 days., days_left: 64}}
- {call: inspect(id="crt2"), pin: days_left, reply: {summary: Expires tomorrow., days_left: 1}}
- {call: inspect(id="crt2"), pin: days_left, reply: {summary: Expires in 9 days., days_left: 9}}
---
version: 1
name: music_school
episodes: independent
tools: {pick_instrument: Pick an instrument., pick_piece: Pick a piece., next_lesson: Read the next lesson.}
steps:
- {call: pick_instrument(), pin: family, reply: {name: Trombone, family: brass}}
- {call: pick_instrument(), pin: family, reply: {name: Cello, family: strings}}
- {call: pick_instrument(), pin: family, reply: {name: Clarinet, family: woodwind}}
- {call: pick_instrument(), pin: family, reply: {name: Snare drum, family: percussion}}
- {call: pick_piece(), pin: composer, reply: {title: Moonlight Sonata, composer: Beethoven}}
- {call: pick_piece(), pin: composer, reply: {title: The Four Seasons, composer: Vivaldi}}
- {call: pick_piece(), pin: composer, reply: {title: Clair de lune, composer: Debussy}}
- {call: pick_piece(), pin: composer, reply: {title: The Magic Flute, composer: Mozart}}
- {call: next_lesson(), pin: teacher, reply: {reminder: Your lesson is with Ms Okafor., teacher: Ms Okafor}}
- {call: next_lesson(), pin: teacher, reply: {reminder: Your lesson is with Mr Lindqvist., teacher: Mr Lindqvist}}
- {call: next_lesson(), pin: day, reply: {reminder: See you on Tuesday., weekend: false, day: Tuesday}}
- {call: next_lesson(), pin: day, reply: {reminder: See you on Saturday., weekend: true, day: Saturday}}
- {call: next_lesson(), pin: day, reply: {reminder: See you on Friday., weekend: false, day: Friday}}
---
version: 1
name: chemistry_set
episodes: independent
tools: {draw_element: Draw an element., test_sample: Test a sample.}
steps:
- {call: draw_element(), pin: symbol, reply: {name: Iron, number: 26, symbol: Fe}}
- {call: draw_element(), pin: symbol, reply: {name: Oxygen, number: 8, symbol: O}}
- {call: draw_element(), pin: symbol, reply: {name: Gold, number: 79, symbol: Au}}
- {call: draw_element(), pin: symbol, reply: {name: Sodium, number: 11, symbol: Na}}
- {call: draw_element(), pin: symbol, reply: {name: Helium, number: 2, symbol: He}}
- {call: test_sample(id="s4"), pin: ph, reply: {id: s4, kind: acidic, ph: 2.5}}
- {call: test_sample(id="s4"), pin: ph, reply: {id: s4, kind: neutral, ph: 7}}
- {call: test_sample(id="s4"), pin: ph, reply: {id: s4, kind: alkaline, ph: 12}}
- {call: test_sample(id="s8"), pin: formula, reply: {substance: Water, formula: H2O}}
- {call: test_sample(id="s8"), pin: formula, reply: {substance: Table salt, formula: NaCl}}
- {call: test_sample(id="s8"), pin: formula, reply: {substance: Carbon dioxide, formula: CO2}}
- {call: test_sample(id="s8"), pin: formula, reply: {substance: Methane, formula: CH4}}
---
version: 1
name: process_runner
episodes: independent
tools: {last_run: Read the last run., pick_source: Pick a source file.}
steps:
- {call: last_run(), pin: exit_code, reply: {output: Finished without errors., success: true, exit_code: 0}}
- {call: last_run(), pin: exit_code, reply: {output: Command not found., success: false, exit_code: 127}}
- {call: last_run(), pin: exit_code, reply: {output: Segmentation fault., success: false, exit_code: 139}}
- {call: last_run(), pin: exit_code, reply: {output: Interrupted by the user., success: false, exit_code: 130}}
- {call: last_run(), pin: exception, reply: {message: division by zero, exception: ZeroDivisionError}}
- {call: last_run(), pin: exception, reply: {message: list index out of range, exception: IndexError}}
- {call: last_run(), pin: exception, reply: {message: No such file or directory, exception: FileNotFoundError}}
- {call: last_run(), pin: exception, reply: {message: No module named requests, exception: ModuleNotFoundError}}
- {call: pick_source(), pin: language, reply: {path: src/main.rs, build: cargo, language: Rust}}
- {call: pick_source(), pin: language, reply: {path: src/Main.java, build: maven, language: Java}}
- {call: pick_source(), pin: language, reply: {path: src/index.ts, build: npm, language: TypeScript}}
- {call: pick_source(), pin: language, reply: {path: lib/app.rb, build: rake, language: Ruby}}
- {call: last_run(), pin: failed, reply: {summary: All tests passed., failed: 0}}
- {call: last_run(), pin: failed, reply: {summary: 7 tests failed., failed: 7}}
- {call: last_run(), pin: failed, reply: {summary: 23 tests failed., failed: 23}}
---
version: 1
name: budget_book
episodes: independent
tools: {last_expense: Read the last expense., get_balance: Read the balance.}
steps:
- {call: last_expense(), pin: category, reply: {description: Monthly bus pass, amount: 55, category: transport}}
- {call: last_expense(), pin: category, reply: {description: Electricity bill, amount: 92, category: utilities}}
- {call: last_expense(), pin: category, reply: {description: Milk and vegetables, amount: 14, category: groceries}}
- {call: last_expense(), pin: category, reply: {description: Flat for April, amount: 1100, category: rent}}
- {call: last_expense(), pin: category, reply: {description: Cough syrup, amount: 8, category: health}}
- {call: get_balance(), pin: balance, reply: {label: Overdrawn by 45, overdrawn: true, balance: -45}}
- {call: get_balance(), pin: balance, reply: {label: 870 available, overdrawn: false, balance: 870}}
- {call: get_balance(), pin: balance, reply: {label: Overdrawn by 312, overdrawn: true, balance: -312}}
- {call: get_balance(), pin: account.country, reply: {currency: JPY, account: {city: Osaka, country: Japan}}}
- {call: get_balance(), pin: account.country, reply: {currency: INR, account: {city: Mumbai, country: India}}}
- {call: get_balance(), pin: account.country, reply: {currency: CHF, account: {city: Zurich, country: Switzerland}}}
- {call: get_balance(), pin: account.country, reply: {currency: BRL, account: {city: São Paulo, country: Brazil}}}
---
version: 1
name: job_board
episodes: independent
tools: {pick_job: Pick a vacancy., get_recruiter: Read a recruiter.}
steps:
- {call: pick_job(), pin: department, reply: {title: Accountant, skill: bookkeeping, department: Finance}}
- {call: pick_job(), pin: department, reply: {title: Backend developer, skill: Python, department: Engineering}}
- {call: pick_job(), pin: department, reply: {title: Contract lawyer, skill: drafting, department: Legal}}
- {call: pick_job(), pin: department, reply: {title: Brand manager, skill: advertising, department: Marketing}}
- {call: pick_job(), pin: level, reply: {title: Summer intern, years_needed: 0, level: entry}}
- {call: pick_job(), pin: level, reply: {title: Senior analyst, years_needed: 6, level: senior}}
- {call: pick_job(), pin: level, reply: {title: Chief operating officer, years_needed: 15, level: executive}}
- {call: get_recruiter(id=6), pin: email, reply: {name: Nadia Haddad, email: nadia.haddad@example.com}}
- {call: get_recruiter(id=6), pin: email, reply: {name: Tom Becker, email: tom.becker@example.com}}
- {call: get_recruiter(id=6), pin: email, reply: {name: Yuki Mori, email: yuki.mori@example.com}}
- {call: get_recruiter(id=6), pin: email, reply: {name: Carlos Vega, email: carlos.vega@example.com}}
---
version: 1
name: fitness_log
episodes: independent
tools: {last_workout: Read the last workout., get_goal: Read a goal.}
steps:
- {call: last_workout(), pin: sport, reply: {summary: Forty lengths of the pool, gear: goggles, sport: swimming}}
- {call: last_workout(), pin: sport, reply: {summary: A long ride through the hills, gear: helmet, sport: cycling}}
- {call: last_workout(), pin: sport, reply: {summary: Three sets on a clay court, gear: racket, sport: tennis}}
- {call: last_workout(), pin: sport, reply: {summary: Six rounds of sparring, gear: gloves, sport: boxing}}
- {call: last_workout(), pin: date, reply: {month: February, year: 2023, date: '2023-02-17'}}
- {call: last_workout(), pin: date, reply: {month: October, year: 2025, date: '2025-10-03'}}
- {call: last_workout(), pin: date, reply: {month: July, year: 2021, date: '2021-07-29'}}
- {call: get_goal(), pin: percent, reply: {message: You have not started yet., done: false, percent: 0}}
- {call: get_goal(), pin: percent, reply: {message: You are halfway there., done: false, percent: 50}}
- {call: get_goal(), pin: percent, reply: {message: Goal reached., done: true, percent: 100}}
