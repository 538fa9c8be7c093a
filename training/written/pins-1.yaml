# Model-written. Earlier values of each reply follow from a later, pinned field.
version: 1
name: office_directory
episodes: independent
tools: {random_office: Pick a company office., get_supplier: Read a supplier., locate_visitor: Locate a site visitor.}
steps:
- {call: random_office(), pin: country, reply: {city: Osaka, currency: JPY, country: Japan}}
- {call: random_office(), pin: country, reply: {city: Lyon, currency: EUR, country: France}}
- {call: random_office(), pin: country, reply: {city: Toronto, currency: CAD, country: Canada}}
- {call: random_office(), pin: country, reply: {city: Mumbai, currency: INR, country: India}}
- {call: random_office(), pin: country, reply: {city: Nairobi, country: Kenya}}
- {call: random_office(), pin: country, reply: {city: Lima, country: Peru}}
- {call: random_office(), pin: country, reply: {city: Oslo, desks: 40, country: Norway, open: true}}
- {call: random_office(), pin: country, reply: {city: Cairo, desks: 18, country: Egypt, open: true}}
- {call: get_supplier(id="s-14"), pin: country, reply: {id: s-14, language: German, phone_prefix: "+49", city: Hamburg, country: Germany}}
- {call: get_supplier(id="s-14"), pin: country, reply: {id: s-14, language: Portuguese, phone_prefix: "+55", city: Recife, country: Brazil}}
- {call: get_supplier(id="s-62"), pin: country, reply: {id: s-62, language: Korean, phone_prefix: "+82", city: Busan, country: South Korea}}
- {call: get_supplier(id="s-62"), pin: country, reply: {id: s-62, language: Italian, phone_prefix: "+39", city: Milan, country: Italy}}
- {call: locate_visitor(id=901), pin: city, reply: {country: Spain, timezone: Europe/Madrid, city: Seville}}
- {call: locate_visitor(id=901), pin: city, reply: {country: Australia, timezone: Australia/Sydney, city: Sydney}}
- {call: locate_visitor(id=377), pin: city, reply: {country: Thailand, timezone: Asia/Bangkok, city: Bangkok}}
- {call: locate_visitor(id=377), pin: city, reply: {country: Poland, timezone: Europe/Warsaw, city: Krakow}}
---
version: 1
name: job_queue
episodes: independent
tools: {get_job: Read a background job., submit_job: Submit a job.}
steps:
- {call: get_job(id="j-81"), pin: status, reply: {id: j-81, message: The job finished successfully., status: completed}}
- {call: get_job(id="j-81"), pin: status, reply: {id: j-81, message: The job crashed before it could finish., status: failed}}
- {call: get_job(id="j-81"), pin: status, reply: {id: j-81, message: Waiting in the queue for a worker., status: queued}}
- {call: get_job(id="j-20"), pin: status, reply: {message: The job is still running., progress: 55, status: running}}
- {call: get_job(id="j-20"), pin: status, reply: {message: Cancelled by its owner., progress: 12, status: cancelled}}
- {call: get_job(id="j-20"), pin: status, reply: {message: All work is done., progress: 100, status: succeeded}}
- {call: get_job(id="j-47"), pin: status, reply: {message: Paused until someone resumes it., owner: ops, status: paused}}
- {call: submit_job(name="reindex"), pin: error.status, outcome: error, reply: {error: {code: unauthorized, message: The API key is missing or invalid., status: 401}}}
- {call: submit_job(name="reindex"), pin: error.status, outcome: error, reply: {error: {code: rate_limited, message: Too many requests. Retry in 30 seconds., status: 429}}}
- {call: submit_job(name="reindex"), pin: error.status, outcome: error, reply: {error: {code: service_unavailable, message: The queue is down for maintenance., status: 503}}}
- {call: submit_job(name="reindex"), pin: error.status, outcome: error, reply: {error: {code: already_exists, message: A job named reindex already exists., status: 409}}}
- {call: get_job(id="j-81"), pin: error.status, outcome: error, reply: {error: {code: not_found, message: Job j-81 was not found., status: 404}}}
- {call: get_job(id="j-81"), pin: error.status, outcome: error, reply: {error: {code: forbidden, message: You do not have permission to view job j-81., status: 403}}}
- {call: get_job(id="j-47"), pin: error.status, outcome: error, reply: {error: {code: timeout, message: The request timed out after 30 seconds., status: 504}}}
- {call: get_job(id="j-47"), pin: error.status, outcome: error, reply: {error: {code: internal_error, message: An unexpected server error occurred., status: 500}}}
---
version: 1
name: file_store
episodes: independent
tools: {latest_upload: Describe the newest upload., get_file: Describe a file.}
steps:
- {call: latest_upload(), pin: mime_type, reply: {name: report.pdf, mime_type: application/pdf}}
- {call: latest_upload(), pin: mime_type, reply: {name: logo.png, mime_type: image/png}}
- {call: latest_upload(), pin: mime_type, reply: {name: sales.csv, size: 8120, mime_type: text/csv}}
- {call: latest_upload(), pin: mime_type, reply: {name: interview.mp3, size: 4820113, mime_type: audio/mpeg}}
- {call: latest_upload(), pin: mime_type, reply: {name: backup.zip, size: 991020, shared: false, mime_type: application/zip}}
- {call: latest_upload(), pin: mime_type, reply: {name: index.html, size: 2301, shared: true, mime_type: text/html}}
- {call: get_file(id="f9"), pin: extension, reply: {name: budget.xlsx, kind: spreadsheet, extension: xlsx}}
- {call: get_file(id="f9"), pin: extension, reply: {name: demo.mp4, kind: video, extension: mp4}}
- {call: get_file(id="f9"), pin: extension, reply: {name: beach.jpg, kind: image, extension: jpg}}
- {call: get_file(id="f31"), pin: path, reply: {name: notes.txt, folder: /home/ida, path: /home/ida/notes.txt}}
- {call: get_file(id="f31"), pin: path, reply: {name: access.log, folder: /var/log, path: /var/log/access.log}}
- {call: get_file(id="f31"), pin: path, reply: {name: config.toml, folder: /etc/relay, path: /etc/relay/config.toml}}
---
version: 1
name: people
episodes: independent
tools: {whoami: Show the signed-in user., get_user: Read a user.}
steps:
- {call: whoami(), pin: email, reply: {name: Clara Jensen, email: clara.jensen@example.com}}
- {call: whoami(), pin: email, reply: {name: Omar Haddad, email: omar.haddad@example.org}}
- {call: whoami(), pin: email, reply: {name: Priya Nair, role: editor, email: priya.nair@example.com}}
- {call: whoami(), pin: email, reply: {name: Tom Becker, role: admin, active: true, email: tom.becker@example.net}}
- {call: get_user(id=52), pin: username, reply: {id: 52, first_name: Lucy, last_name: Park, username: lucy_park}}
- {call: get_user(id=52), pin: username, reply: {id: 52, first_name: Diego, last_name: Ramos, username: diego_ramos}}
- {call: get_user(id=8), pin: username, reply: {name: Hannah Cole, followers: 210, username: hannahcole88}}
- {call: get_user(id=8), pin: username, reply: {name: Victor Lin, followers: 34, username: victor.lin}}
- {call: get_user(id=19), pin: name, reply: {email: grace.obi@example.com, initials: GO, name: Grace Obi}}
- {call: get_user(id=19), pin: name, reply: {email: felix.wagner@example.com, initials: FW, name: Felix Wagner}}
- {call: get_user(id=73), pin: name, reply: {greeting: "Welcome back, Nina!", plan: free, name: Nina}}
- {call: get_user(id=73), pin: name, reply: {greeting: "Welcome back, Samuel!", plan: pro, name: Samuel}}
---
version: 1
name: blog
episodes: independent
tools: {latest_post: Read the newest post., get_page: Read a page.}
steps:
- {call: latest_post(), pin: slug, reply: {title: How to Grow Tomatoes, slug: how-to-grow-tomatoes}}
- {call: latest_post(), pin: slug, reply: {title: Ten Tips for Better Sleep, slug: ten-tips-for-better-sleep}}
- {call: latest_post(), pin: slug, reply: {title: Why We Moved to Postgres, views: 930, slug: why-we-moved-to-postgres}}
- {call: latest_post(), pin: slug, reply: {title: A Weekend in Lisbon, views: 77, draft: false, slug: a-weekend-in-lisbon}}
- {call: get_page(id=4), pin: url, reply: {title: Privacy Policy, url: "https://example.com/privacy-policy"}}
- {call: get_page(id=4), pin: url, reply: {title: Getting Started, url: "https://example.com/docs/getting-started"}}
- {call: get_page(id=11), pin: url, reply: {title: Summer Sale, section: shop, url: "https://example.com/shop/summer-sale"}}
- {call: get_page(id=11), pin: url, reply: {title: Reset Your Password, section: help, url: "https://example.com/help/reset-your-password"}}
---
version: 1
name: recipes
episodes: independent
tools: {suggest_dish: Suggest a dish., daily_special: Read today's special.}
steps:
- {call: suggest_dish(), pin: cuisine, reply: {dish: Pad thai, cuisine: Thai}}
- {call: suggest_dish(), pin: cuisine, reply: {dish: Lasagna, cuisine: Italian}}
- {call: suggest_dish(), pin: cuisine, reply: {dish: Tacos al pastor, cuisine: Mexican}}
- {call: suggest_dish(), pin: cuisine, reply: {dish: Ramen, minutes: 45, cuisine: Japanese}}
- {call: suggest_dish(), pin: cuisine, reply: {dish: Butter chicken, minutes: 50, serves: 4, cuisine: Indian}}
- {call: suggest_dish(), pin: cuisine, reply: {dish: Moussaka, minutes: 90, serves: 6, cuisine: Greek}}
- {call: daily_special(), pin: main_ingredient, reply: {name: Grilled salmon, vegetarian: false, main_ingredient: salmon}}
- {call: daily_special(), pin: main_ingredient, reply: {name: Mushroom risotto, vegetarian: true, main_ingredient: mushrooms}}
- {call: daily_special(), pin: course, reply: {name: Chocolate mousse, price: 7, course: dessert}}
- {call: daily_special(), pin: course, reply: {name: Fresh lemonade, price: 4, course: drink}}
---
version: 1
name: flashcards
episodes: independent
tools: {animal_card: Draw an animal card., element_card: Draw an element card., book_card: Draw a book card.}
steps:
- {call: animal_card(), pin: class, reply: {animal: eagle, covering: feathers, class: bird}}
- {call: animal_card(), pin: class, reply: {animal: wolf, covering: fur, class: mammal}}
- {call: animal_card(), pin: class, reply: {animal: cobra, covering: scales, class: reptile}}
- {call: animal_card(), pin: class, reply: {animal: frog, legs: 4, class: amphibian}}
- {call: animal_card(), pin: class, reply: {animal: beetle, legs: 6, class: insect}}
- {call: animal_card(), pin: class, reply: {animal: trout, legs: 0, class: fish}}
- {call: element_card(), pin: symbol, reply: {element: Iron, symbol: Fe}}
- {call: element_card(), pin: symbol, reply: {element: Gold, symbol: Au}}
- {call: element_card(), pin: symbol, reply: {element: Oxygen, number: 8, symbol: O}}
- {call: element_card(), pin: symbol, reply: {element: Sodium, number: 11, symbol: Na}}
- {call: element_card(), pin: symbol, reply: {element: Helium, number: 2, phase: gas, symbol: He}}
- {call: element_card(), pin: symbol, reply: {element: Copper, number: 29, phase: solid, symbol: Cu}}
- {call: book_card(), pin: author, reply: {title: Pride and Prejudice, author: Jane Austen}}
- {call: book_card(), pin: author, reply: {title: Animal Farm, author: George Orwell}}
- {call: book_card(), pin: author, reply: {title: The Hobbit, year: 1937, author: J. R. R. Tolkien}}
- {call: book_card(), pin: author, reply: {title: Frankenstein, year: 1818, author: Mary Shelley}}
- {call: book_card(), pin: author, reply: {title: War and Peace, language: Russian, author: Leo Tolstoy}}
- {call: book_card(), pin: author, reply: {title: Oliver Twist, language: English, author: Charles Dickens}}
---
version: 1
name: storefront
episodes: independent
tools: {featured_product: Show a featured product., get_review: Read a review., check_stock: Check an item's stock.}
steps:
- {call: featured_product(), pin: category, reply: {name: Cordless drill, category: power tools}}
- {call: featured_product(), pin: category, reply: {name: Leather boots, category: footwear}}
- {call: featured_product(), pin: category, reply: {name: Oak dining table, price: 420, category: furniture}}
- {call: featured_product(), pin: category, reply: {name: Wooden train set, price: 29, category: toys}}
- {call: featured_product(), pin: brand, reply: {name: iPhone 15, in_stock: true, brand: Apple}}
- {call: featured_product(), pin: brand, reply: {name: PlayStation 5, in_stock: true, brand: Sony}}
- {call: featured_product(), pin: brand, reply: {name: Air Max 90, brand: Nike}}
- {call: get_review(id="r-5"), pin: stars, reply: {text: Absolutely love it. Works perfectly., stars: 5}}
- {call: get_review(id="r-5"), pin: stars, reply: {text: Terrible. It broke on the first day., stars: 1}}
- {call: get_review(id="r-5"), pin: stars, reply: {text: "It is okay, nothing special.", stars: 3}}
- {call: get_review(id="r-66"), pin: stars, reply: {title: Disappointing, recommend: false, stars: 2}}
- {call: get_review(id="r-66"), pin: stars, reply: {title: Very good, recommend: true, stars: 4}}
- {call: check_stock(sku="K12"), pin: in_stock, reply: {message: Sold out., quantity: 0, in_stock: false}}
- {call: check_stock(sku="K12"), pin: in_stock, reply: {message: Available now., quantity: 35, in_stock: true}}
- {call: check_stock(sku="B70"), pin: quantity, reply: {message: Only 3 left in stock., sku: B70, quantity: 3}}
- {call: check_stock(sku="B70"), pin: quantity, reply: {message: 148 units in stock., sku: B70, quantity: 148}}
---
version: 1
name: snippets
domain: swe
episodes: independent
tools: {random_snippet: Show a code snippet., last_build: Read the last build.}
steps:
- {call: random_snippet(), pin: language, reply: {code: "def add(a, b): return a + b", language: Python}}
- {call: random_snippet(), pin: language, reply: {code: "SELECT * FROM users;", language: SQL}}
- {call: random_snippet(), pin: language, reply: {code: "console.log(total);", language: JavaScript}}
- {call: random_snippet(), pin: language, reply: {file: main.rs, code: "let mut count = 0;", language: Rust}}
- {call: random_snippet(), pin: language, reply: {file: main.go, code: "fmt.Println(name)", language: Go}}
- {call: random_snippet(), pin: language, reply: {file: Main.java, code: "System.out.println(name);", language: Java}}
- {call: last_build(), pin: passed, reply: {summary: All tests passed., passed: true}}
- {call: last_build(), pin: passed, reply: {summary: Two tests failed., passed: false}}
- {call: last_build(), pin: branch, reply: {summary: Built branch fix-login., seconds: 84, branch: fix-login}}
- {call: last_build(), pin: branch, reply: {summary: Built branch dark-mode., seconds: 61, branch: dark-mode}}
---
version: 1
name: calendar
episodes: independent
tools: {next_event: Read the next event., get_reminder: Read a reminder.}
steps:
- {call: next_event(), pin: date, reply: {month: March, day: 14, date: "2025-03-14"}}
- {call: next_event(), pin: date, reply: {month: October, day: 2, date: "2024-10-02"}}
- {call: next_event(), pin: date, reply: {summary: Team lunch on 21 July., date: "2026-07-21"}}
- {call: next_event(), pin: date, reply: {summary: Budget review on 9 January., room: B2, date: "2025-01-09"}}
- {call: next_event(), pin: weekday, reply: {summary: Standup on Tuesday morning., weekend: false, weekday: Tuesday}}
- {call: next_event(), pin: weekday, reply: {summary: Picnic on Saturday afternoon., weekend: true, weekday: Saturday}}
- {call: next_event(), pin: organizer, reply: {summary: Meeting with Elena Petrova., minutes: 30, organizer: Elena Petrova}}
- {call: next_event(), pin: organizer, reply: {summary: Meeting with Jack Morris., minutes: 45, organizer: Jack Morris}}
- {call: get_reminder(id=3), pin: time, reply: {text: Call the bank at 09:30., time: "09:30"}}
- {call: get_reminder(id=3), pin: time, reply: {text: Pick up the keys at 17:15., repeat: false, time: "17:15"}}
