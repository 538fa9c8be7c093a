# Model-written. Earlier values of each reply follow from a later, pinned field.
version: 1
name: issue_tracker
domain: swe
episodes: independent
tools: {get_issue: Read an issue., last_commit: Read the last commit., top_dependency: Show a dependency., last_crash: Read the last crash.}
steps:
- {call: get_issue(number=212), pin: label, reply: {title: App crashes on startup, label: bug}}
- {call: get_issue(number=212), pin: label, reply: {title: Add support for dark mode, label: feature}}
- {call: get_issue(number=212), pin: label, reply: {title: Fix a typo in the README, comments: 1, label: documentation}}
- {call: get_issue(number=58), pin: label, reply: {title: Search is very slow, comments: 6, label: performance}}
- {call: get_issue(number=58), pin: assignee, reply: {activity: Assigned to marta., open: true, assignee: marta}}
- {call: get_issue(number=58), pin: assignee, reply: {activity: Assigned to kwame., open: true, assignee: kwame}}
- {call: last_commit(), pin: branch, reply: {message: Fix the cart total, branch: fix/cart-total}}
- {call: last_commit(), pin: branch, reply: {message: Add CSV export, files: 3, branch: feature/csv-export}}
- {call: last_commit(), pin: version, reply: {message: Release 2.7.1, tag: v2.7.1, version: 2.7.1}}
- {call: last_commit(), pin: version, reply: {message: Release 0.14.0, tag: v0.14.0, version: 0.14.0}}
- {call: top_dependency(), pin: language, reply: {name: numpy, manager: pip, language: Python}}
- {call: top_dependency(), pin: language, reply: {name: serde, manager: cargo, language: Rust}}
- {call: top_dependency(), pin: language, reply: {name: react, manager: npm, language: JavaScript}}
- {call: top_dependency(), pin: language, reply: {name: rails, manager: gem, language: Ruby}}
- {call: last_crash(), pin: type, reply: {message: division by zero, line: 40, type: ZeroDivisionError}}
- {call: last_crash(), pin: type, reply: {message: list index out of range, line: 17, type: IndexError}}
- {call: last_crash(), pin: type, reply: {message: No such file or directory, type: FileNotFoundError}}
- {call: last_crash(), pin: type, reply: {message: No module named yaml, type: ModuleNotFoundError}}
---
version: 1
name: object_storage
episodes: independent
tools: {upload: Upload a file., get_bucket: Read a bucket.}
steps:
- {call: upload(file="data.bin"), pin: error.status, outcome: error, reply: {error: {code: payload_too_large, message: data.bin is larger than the size limit., status: 413}}}
- {call: upload(file="data.bin"), pin: error.status, outcome: error, reply: {error: {code: insufficient_storage, message: There is no space left for data.bin., status: 507}}}
- {call: upload(file="data.bin"), pin: error.status, outcome: error, reply: {error: {code: conflict, message: data.bin already exists., status: 409}}}
- {call: upload(file="data.bin"), pin: error.status, outcome: error, reply: {error: {code: token_expired, message: Your token has expired. Sign in again., status: 401}}}
- {call: upload(file="scan.tiff"), pin: error.status, outcome: error, reply: {error: {code: validation_failed, message: scan.tiff failed validation., status: 422}}}
- {call: upload(file="scan.tiff"), pin: error.status, outcome: error, reply: {error: {code: access_denied, message: You are not allowed to upload here., status: 403}}}
- {call: upload(file="scan.tiff"), pin: error.status, outcome: error, reply: {error: {code: unavailable, message: Storage is temporarily unavailable., status: 503}}}
- {call: upload(file="scan.tiff"), pin: error.status, outcome: error, reply: {error: {code: gateway_timeout, message: The storage server did not answer in time., status: 504}}}
- {call: get_bucket(id="bk-1"), pin: public, reply: {access: Anyone can read this bucket., public: true}}
- {call: get_bucket(id="bk-1"), pin: public, reply: {access: Only the owner can read this bucket., public: false}}
- {call: get_bucket(id="bk-7"), pin: used_percent, reply: {summary: The bucket is 93% full., nearly_full: true, used_percent: 93}}
- {call: get_bucket(id="bk-7"), pin: used_percent, reply: {summary: The bucket is 11% full., nearly_full: false, used_percent: 11}}
- {call: get_bucket(id="bk-4"), pin: uri, reply: {name: team-photos, objects: 812, uri: "s3://team-photos"}}
- {call: get_bucket(id="bk-4"), pin: uri, reply: {name: nightly-dumps, objects: 30, uri: "s3://nightly-dumps"}}
---
version: 1
name: warehouse_finder
episodes: independent
tools: {nearest_depot: Find a depot., get_customer: Read a customer.}
steps:
- {call: nearest_depot(), pin: country, reply: {city: Rotterdam, country: Netherlands}}
- {call: nearest_depot(), pin: country, reply: {city: Casablanca, country: Morocco}}
- {call: nearest_depot(), pin: country, reply: {city: Santiago, country: Chile}}
- {call: nearest_depot(), pin: country, reply: {city: Jakarta, docks: 14, country: Indonesia}}
- {call: nearest_depot(), pin: country, reply: {city: Helsinki, docks: 5, country: Finland}}
- {call: nearest_depot(), pin: country, reply: {city: Lagos, docks: 9, open: true, country: Nigeria}}
- {call: nearest_depot(), pin: country, reply: {city: Vienna, docks: 3, open: false, manager: Lang, country: Austria}}
- {call: nearest_depot(), pin: timezone, reply: {city: Prague, country: Czechia, timezone: Europe/Prague}}
- {call: nearest_depot(), pin: timezone, reply: {city: Manila, country: Philippines, timezone: Asia/Manila}}
- {call: get_customer(id=610), pin: country, reply: {id: 610, city: Zurich, currency: CHF, country: Switzerland}}
- {call: get_customer(id=610), pin: country, reply: {id: 610, city: Cape Town, currency: ZAR, country: South Africa}}
- {call: get_customer(id=44), pin: country, reply: {language: Danish, dial_code: "+45", country: Denmark}}
- {call: get_customer(id=44), pin: country, reply: {language: Hungarian, dial_code: "+36", country: Hungary}}
- {call: get_customer(id=95), pin: currency, reply: {city: Tokyo, country: Japan, currency: JPY}}
- {call: get_customer(id=95), pin: currency, reply: {city: Manchester, country: United Kingdom, currency: GBP}}
- {call: get_customer(id=95), pin: currency, reply: {city: Boston, country: United States, currency: USD}}
---
version: 1
name: grocer
episodes: independent
tools: {daily_offer: Show an offer., pick_produce: Pick produce., lunch_idea: Suggest a lunch.}
steps:
- {call: daily_offer(), pin: aisle, reply: {item: Whole milk, price: 1.2, aisle: dairy}}
- {call: daily_offer(), pin: aisle, reply: {item: Floor cleaner, price: 3.5, aisle: cleaning}}
- {call: daily_offer(), pin: aisle, reply: {item: King prawns, aisle: seafood}}
- {call: daily_offer(), pin: aisle, reply: {item: Black pepper, aisle: spices}}
- {call: daily_offer(), pin: discount, reply: {banner: 25% off today, code: SAVE25, discount: 25}}
- {call: daily_offer(), pin: discount, reply: {banner: 60% off today, code: SAVE60, discount: 60}}
- {call: pick_produce(), pin: colour, reply: {name: banana, colour: yellow}}
- {call: pick_produce(), pin: colour, reply: {name: spinach, colour: green}}
- {call: pick_produce(), pin: colour, reply: {name: strawberry, organic: true, colour: red}}
- {call: pick_produce(), pin: product, reply: {made_from: olives, product: olive oil}}
- {call: lunch_idea(), pin: cuisine, reply: {dish: Bibimbap, side: kimchi, cuisine: Korean}}
- {call: lunch_idea(), pin: cuisine, reply: {dish: Paella, side: patatas bravas, cuisine: Spanish}}
- {call: lunch_idea(), pin: cuisine, reply: {dish: Pho, spicy: false, cuisine: Vietnamese}}
- {call: lunch_idea(), pin: cuisine, reply: {dish: Ratatouille, spicy: false, cuisine: French}}
- {call: lunch_idea(), pin: vegan, reply: {dish: Beef burger with cheese, vegan: false}}
- {call: lunch_idea(), pin: vegan, reply: {dish: Tofu and vegetable stir-fry, vegan: true}}
---
version: 1
name: phone_status
domain: mobile
episodes: independent
tools: {top_notification: Read the top notification., device_info: Describe the device., get_setting: Read a setting.}
steps:
- {call: top_notification(), pin: battery, reply: {text: Battery at 8%., low: true, battery: 8}}
- {call: top_notification(), pin: battery, reply: {text: Battery at 96%., low: false, battery: 96}}
- {call: top_notification(), pin: caller, reply: {text: Missed call from Rosa., time: "12:04", caller: Rosa}}
- {call: top_notification(), pin: caller, reply: {text: Missed call from Uncle Theo., time: "18:50", caller: Uncle Theo}}
- {call: top_notification(), pin: app, reply: {text: You walked 9000 steps today., app: Fitness}}
- {call: top_notification(), pin: app, reply: {text: Turn left in 200 metres., app: Maps}}
- {call: top_notification(), pin: otp, reply: {text: Your code is 482913., otp: "482913"}}
- {call: top_notification(), pin: otp, reply: {text: Your code is 70516., expires_in: 300, otp: "70516"}}
- {call: device_info(), pin: maker, reply: {model: Galaxy S23, os: Android, maker: Samsung}}
- {call: device_info(), pin: maker, reply: {model: iPad Air, os: iPadOS, maker: Apple}}
- {call: device_info(), pin: maker, reply: {model: Pixel 8, os: Android, storage_gb: 128, maker: Google}}
- {call: get_setting(key="bluetooth"), pin: enabled, reply: {label: Bluetooth is on., enabled: true}}
- {call: get_setting(key="bluetooth"), pin: enabled, reply: {label: Bluetooth is off., enabled: false}}
- {call: get_setting(key="wifi"), pin: ssid, reply: {label: Connected to CafeGuest., ssid: CafeGuest}}
- {call: get_setting(key="wifi"), pin: ssid, reply: {label: Connected to Attic5G., signal: 4, ssid: Attic5G}}
---
version: 1
name: school
episodes: independent
tools: {next_lesson: Read the next lesson., get_result: Read an exam result., quiz_question: Draw a question.}
steps:
- {call: next_lesson(), pin: subject, reply: {topic: Quadratic equations, subject: Mathematics}}
- {call: next_lesson(), pin: subject, reply: {topic: The Roman Empire, subject: History}}
- {call: next_lesson(), pin: subject, reply: {topic: Photosynthesis, room: 14, subject: Biology}}
- {call: next_lesson(), pin: subject, reply: {topic: Acids and bases, room: 8, minutes: 50, subject: Chemistry}}
- {call: get_result(student="st-9"), pin: grade, reply: {comment: Excellent work., score: 96, grade: A}}
- {call: get_result(student="st-9"), pin: grade, reply: {comment: Very poor; must retake., score: 31, grade: F}}
- {call: get_result(student="st-4"), pin: score, reply: {comment: Scored 78 out of 100., passed: true, score: 78}}
- {call: get_result(student="st-4"), pin: score, reply: {comment: Scored 22 out of 100., passed: false, score: 22}}
- {call: quiz_question(), pin: answer, reply: {question: "What is the largest planet?", answer: Jupiter}}
- {call: quiz_question(), pin: answer, reply: {question: "What is the capital of Portugal?", answer: Lisbon}}
- {call: quiz_question(), pin: answer, reply: {question: "Who wrote Hamlet?", points: 2, answer: William Shakespeare}}
- {call: quiz_question(), pin: answer, reply: {question: "What is the highest mountain?", points: 1, answer: Mount Everest}}
- {call: quiz_question(), pin: sides, reply: {shape: triangle, sides: 3}}
- {call: quiz_question(), pin: sides, reply: {shape: hexagon, sides: 6}}
---
version: 1
name: applications
episodes: independent
tools: {get_application: Read an application., next_opening: Show a vacancy.}
steps:
- {call: get_application(id="A-77"), pin: decision, reply: {letter: We are pleased to offer you the job., decision: accepted}}
- {call: get_application(id="A-77"), pin: decision, reply: {letter: We regret that we cannot offer you the job., decision: rejected}}
- {call: get_application(id="A-77"), pin: decision, reply: {letter: You have been placed on the waiting list., decision: waitlisted}}
- {call: get_application(id="A-30"), pin: state, reply: {update: The candidate withdrew., active: false, round: 2, state: withdrawn}}
- {call: get_application(id="A-30"), pin: state, reply: {update: We are reviewing the application., active: true, round: 1, state: under_review}}
- {call: get_application(id="A-52"), pin: profile, reply: {name: Leah Stein, profile: /people/leah-stein}}
- {call: get_application(id="A-52"), pin: profile, reply: {name: Ravi Menon, years: 6, profile: /people/ravi-menon}}
- {call: get_application(id="A-52"), pin: resume, reply: {name: Carlos Vega, pages: 2, resume: carlos_vega_cv.pdf}}
- {call: next_opening(), pin: workplace, reply: {title: Nurse, workplace: hospital}}
- {call: next_opening(), pin: workplace, reply: {title: Chef, full_time: true, workplace: restaurant}}
- {call: next_opening(), pin: remote, reply: {description: Work from home anywhere., remote: true}}
- {call: next_opening(), pin: remote, reply: {description: Work in our office five days a week., remote: false}}
- {call: next_opening(), pin: salary, reply: {description: Pays 54000 a year., level: mid, salary: 54000}}
---
version: 1
name: garage
episodes: independent
tools: {next_car: Show the next car., get_repair: Read a repair.}
steps:
- {call: next_car(), pin: make, reply: {model: Corolla, make: Toyota}}
- {call: next_car(), pin: make, reply: {model: Mustang, make: Ford}}
- {call: next_car(), pin: make, reply: {model: Golf, year: 2018, make: Volkswagen}}
- {call: next_car(), pin: make, reply: {model: Model 3, fuel: electric, year: 2022, make: Tesla}}
- {call: next_car(), pin: make, reply: {model: Civic, year: 2016, doors: 4, make: Honda}}
- {call: get_repair(id="rp6"), pin: part, reply: {complaint: The car squeals when it stops., part: brake pads}}
- {call: get_repair(id="rp6"), pin: part, reply: {complaint: The car will not start., part: battery}}
- {call: get_repair(id="rp6"), pin: part, reply: {complaint: The glass has a long crack., cost: 310, part: windscreen}}
- {call: get_repair(id="rp2"), pin: ready_on, reply: {message: Your car will be ready on Friday., ready_on: Friday}}
- {call: get_repair(id="rp2"), pin: ready_on, reply: {message: Your car will be ready on Wednesday., paid: false, ready_on: Wednesday}}
---
version: 1
name: web_search
domain: search
episodes: independent
tools: {top_story: Read the top story., open_result: Open a search result.}
steps:
- {call: top_story(), pin: section, reply: {headline: Stocks fall as interest rates rise, section: business}}
- {call: top_story(), pin: section, reply: {headline: Voters head to the polls, section: politics}}
- {call: top_story(), pin: section, reply: {headline: New vaccine shows promise, minutes: 4, section: health}}
- {call: top_story(), pin: section, reply: {headline: Late goal decides the cup, minutes: 2, section: sport}}
- {call: top_story(), pin: slug, reply: {headline: City Opens New Bridge, slug: city-opens-new-bridge}}
- {call: top_story(), pin: slug, reply: {headline: Rail Fares Frozen Until May, comments: 58, slug: rail-fares-frozen-until-may}}
- {call: open_result(rank=1), pin: path, reply: {title: Alan Turing, snippet: Alan Turing was a British mathematician., path: /wiki/Alan_Turing}}
- {call: open_result(rank=1), pin: path, reply: {title: Nile, snippet: The Nile is a river in Africa., path: /wiki/Nile}}
- {call: open_result(rank=3), pin: path, reply: {title: Violin, snippet: The violin is a string instrument., path: /wiki/Violin}}
- {call: open_result(rank=3), pin: year, reply: {snippet: The Berlin Wall fell in 1989., year: 1989}}
- {call: open_result(rank=3), pin: year, reply: {snippet: People first walked on the Moon in 1969., year: 1969}}
- {call: open_result(rank=2), pin: lang, reply: {title: Cómo hacer una tortilla, words: 640, lang: es}}
- {call: open_result(rank=2), pin: lang, reply: {title: Die besten Bücher des Jahres, words: 910, lang: de}}
---
version: 1
name: nature_guide
episodes: independent
tools: {last_sighting: Read the last sighting., sample: Describe a sample.}
steps:
- {call: last_sighting(), pin: habitat, reply: {animal: camel, habitat: desert}}
- {call: last_sighting(), pin: habitat, reply: {animal: dolphin, count: 5, habitat: ocean}}
- {call: last_sighting(), pin: habitat, reply: {animal: polar bear, count: 1, habitat: Arctic}}
- {call: last_sighting(), pin: species, reply: {name: lion, species: Panthera leo}}
- {call: last_sighting(), pin: species, reply: {name: red fox, species: Vulpes vulpes}}
- {call: last_sighting(), pin: group, reply: {name: oak, flowering: true, group: tree}}
- {call: sample(id=3), pin: formula, reply: {name: water, formula: H2O}}
- {call: sample(id=3), pin: formula, reply: {name: carbon dioxide, formula: CO2}}
- {call: sample(id=8), pin: formula, reply: {name: sodium chloride, grams: 20, formula: NaCl}}
- {call: sample(id=8), pin: symbol, reply: {name: silver, metal: true, symbol: Ag}}
- {call: sample(id=8), pin: symbol, reply: {name: nitrogen, metal: false, symbol: "N"}}
- {call: sample(id=1), pin: symbol, reply: {name: lead, grams: 75, symbol: Pb}}
