# Model-written training data: stateless replies from work, money and reference services.
version: 1
name: task-lists
episodes: independent
tools: {add_task: Add a task., list_tasks: List tasks., complete_task: Tick off a task., log_time: Record time worked.}
steps:
  - call: add_task(title="Renew passport", due="2026-02-15")
    reply: {"id": "8492017735", "title": "Renew passport", "due": "2026-02-15", "project": "Inbox", "completed": false}
  - call: list_tasks(project="Home")
    reply: {"project": "Home", "tasks": [{"id": "6120948", "title": "Clean the gutters", "priority": 2}, {"id": "6137502", "title": "Order a new filter", "priority": 4}]}
  - call: complete_task(id="7305561")
    reply: {"id": "7305561", "title": "Send the quarterly report", "completed": true, "completed_at": "2025-10-03T16:21:44Z"}
  - call: log_time(project="Website redesign", hours=2.5)
    reply: {"entry_id": 2958104, "project": "Website redesign", "hours": 2.5, "billable": true, "date": "2025-07-22"}
  - call: list_tasks(project="Launch")
    reply: {"project": "Launch", "tasks": [{"title": "Write release notes", "assignee": "Imran"}, {"title": "Record the demo", "assignee": "Cleo"}], "total": 2}
---
version: 1
name: pull-requests
episodes: independent
tools: {get_pull: Read a pull request., merge_pull: Merge a pull request., search_code: Search code., latest_release: The newest release., list_commits: Recent commits.}
steps:
  - call: get_pull(repo="fernlabs/cli", number=207)
    reply: {"number": 207, "title": "Add a --json flag", "author": "tobiasw", "state": "open", "additions": 84, "deletions": 12, "url": "https://github.com/fernlabs/cli/pull/207"}
  - call: merge_pull(repo="hexa/web", number=1553)
    reply: {"number": 1553, "merged": true, "sha": "f41c8e07b2d9", "merged_at": "2025-11-19T12:37:05Z"}
  - call: search_code(query="parse_config")
    reply: {"total": 2, "matches": [{"path": "app/config.py", "line": 31, "text": "def parse_config(path):"}, {"path": "app/main.py", "line": 9, "text": "cfg = parse_config(args.file)"}]}
  - call: latest_release(repo="BurntSushi/ripgrep")
    reply: {"repo": "BurntSushi/ripgrep", "tag": "15.1.0", "prerelease": false, "url": "https://github.com/BurntSushi/ripgrep/releases/tag/15.1.0"}
  - call: list_commits(branch="develop")
    reply: {"branch": "develop", "commits": [{"sha": "0b7d5a3", "message": "Fix flaky upload test", "author": "jpark"}, {"sha": "c92e614", "message": "Drop Node 18 support", "author": "lmoreau"}]}
  - call: get_pull(repo="hexa/web", number=-4)
    outcome: error
    reply: {"error": {"code": "not_found", "message": "hexa/web has no pull request -4.", "status": 404}}
---
version: 1
name: lead-enrichment
episodes: independent
tools: {enrich_company: Facts about a company., find_email: Find a work email., verify_email: Check an address.}
steps:
  - call: enrich_company(domain="spotify.com")
    reply: {"domain": "spotify.com", "name": "Spotify", "industry": "Music streaming", "headquarters": "Stockholm", "founded": 2006, "ticker": "SPOT"}
  - call: find_email(name="Clara Voss", domain="nordlicht.de")
    reply: {"name": "Clara Voss", "email": "clara.voss@nordlicht.de", "title": "Head of Sales", "confidence": 94}
  - call: verify_email(email="sam@mailinator.com")
    reply: {"email": "sam@mailinator.com", "valid_format": true, "disposable": true, "result": "risky"}
  - call: enrich_company(domain="toyota.com")
    reply: {"domain": "toyota.com", "name": "Toyota", "industry": "Automotive", "country": "Japan", "founded": 1937, "ticker": "TM"}
  - call: find_email(name="Marcus Bell", domain="ridgeway.io")
    reply: {"name": "Marcus Bell", "email": "mbell@ridgeway.io", "title": "CTO", "confidence": 81}
---
version: 1
name: personal-banking
episodes: independent
tools: {get_balance: Read a balance., list_transactions: Recent payments., transfer: Move money., freeze_card: Freeze a card., credit_score: Read a credit score.}
steps:
  - call: get_balance(account="checking")
    reply: {"account": "checking", "mask": "4471", "current": 2846.19, "available": 2790.44, "currency": "USD"}
  - call: list_transactions(limit=2)
    reply: {"transactions": [{"date": "2025-08-12", "merchant": "Trader Joe's", "amount": -63.47}, {"date": "2025-08-11", "merchant": "Shell", "amount": -41.02}], "has_more": true}
  - call: transfer(to="savings", amount=300)
    reply: {"id": "tr_9Lm2Xc7Bq", "to": "savings", "amount": 300, "status": "completed", "posted_at": "2026-01-02T15:09:27Z"}
  - call: freeze_card(last4="8206")
    reply: {"last4": "8206", "brand": "Mastercard", "status": "frozen", "frozen_at": "2025-05-25T23:14:50Z"}
  - call: credit_score(user_id="u_30918")
    reply: {"user_id": "u_30918", "score": 742, "band": "very good", "bureau": "Experian", "as_of": "2025-12-01"}
  - call: transfer(to="savings", amount=0)
    outcome: error
    reply: {"error": {"code": "invalid_amount", "message": "The amount must be greater than 0.", "status": 400}}
---
version: 1
name: team-wiki
episodes: independent
tools: {create_page: Create a page., search_pages: Search pages., add_comment: Comment on a page., share_page: Share a page.}
steps:
  - call: create_page(title="Onboarding checklist")
    reply: {"id": "1c7a94e0-6f3b-48d2-a5c1-e829b04d7f36", "title": "Onboarding checklist", "url": "https://www.notion.so/Onboarding-checklist-1c7a94e0", "created_at": "2025-04-08T09:53:12Z"}
  - call: search_pages(query="roadmap")
    reply: {"query": "roadmap", "pages": [{"title": "Product roadmap 2026", "edited_by": "Yara Saleh"}, {"title": "Platform roadmap review", "edited_by": "Colin Frost"}]}
  - call: add_comment(page=884213, text="Looks good to me")
    reply: {"comment_id": 5520981, "page": 884213, "text": "Looks good to me", "created_at": "2026-02-26T17:02:38Z"}
  - call: share_page(page=120457, email="eva@tandem.nl")
    reply: {"page": 120457, "shared_with": "eva@tandem.nl", "role": "viewer", "invitation_sent": true}
---
version: 1
name: scheduling-links
episodes: independent
tools: {find_slots: Free times., schedule: Book a slot., days_between: Count days., set_timer: Start a timer.}
steps:
  - call: find_slots(user="amelia", date="2025-09-17")
    reply: {"user": "amelia", "date": "2025-09-17", "slots": ["09:30", "13:00", "15:45"], "timezone": "Europe/London"}
  - call: schedule(with="raj@finlo.in", start="2026-03-05T10:00", minutes=30)
    reply: {"id": "bk_H72nWp", "with": "raj@finlo.in", "start": "2026-03-05T10:00", "end": "2026-03-05T10:30", "status": "confirmed"}
  - call: days_between(start="2025-06-01", end="2025-06-15")
    reply: {"start": "2025-06-01", "end": "2025-06-15", "days": 14, "weeks": 2}
  - call: set_timer(minutes=25, label="focus")
    reply: {"label": "focus", "minutes": 25, "started_at": "2025-11-04T14:05:00Z", "ends_at": "2025-11-04T14:30:00Z"}
  - call: find_slots(user="amelia", date="2025-02-30")
    outcome: error
    reply: {"error": {"code": "invalid_date", "message": "2025-02-30 is not a calendar date.", "status": 400}}
---
version: 1
name: blockchain-explorer
episodes: independent
tools: {get_wallet: Read a wallet., gas_price: Current fees., get_block: Read a block.}
steps:
  - call: get_wallet(name="marlow.eth")
    reply: {"name": "marlow.eth", "address": "0x7c3e91b04fa2d8560e1b9a47c2f3d05e86b1a9f4", "balance_eth": 3.482, "transactions": 217}
  - call: gas_price(chain="ethereum")
    reply: {"chain": "ethereum", "slow": 1.8, "standard": 2.4, "fast": 3.6, "unit": "gwei"}
  - call: get_block(chain="bitcoin", height=890214)
    reply: {"chain": "bitcoin", "height": 890214, "transactions": 3106, "miner": "Foundry USA", "time": "2025-03-31T07:44:19Z"}
---
version: 1
name: video-games
episodes: independent
tools: {get_game: Describe a game., get_player: Player statistics., leaderboard: Top players., roll_dice: Roll dice., get_pokemon: Describe a Pokemon.}
steps:
  - call: get_game(title="Stardew Valley")
    reply: {"title": "Stardew Valley", "developer": "ConcernedApe", "released": 2016, "genres": ["Simulation", "RPG"], "price": 14.99}
  - call: get_player(name="NightHeron")
    reply: {"name": "NightHeron", "level": 64, "rank": "Platinum II", "wins": 412, "losses": 377}
  - call: leaderboard(mode="blitz")
    reply: {"mode": "blitz", "players": [{"rank": 1, "name": "rookstorm", "rating": 3012}, {"rank": 2, "name": "e4_enjoyer", "rating": 2968}]}
  - call: roll_dice(dice="3d6")
    reply: {"dice": "3d6", "rolls": [4, 1, 6], "total": 11}
  - call: get_pokemon(name="pikachu")
    reply: {"id": 25, "name": "pikachu", "types": ["electric"], "height_m": 0.4, "weight_kg": 6.0}
  - call: get_game(title="Elden Ring")
    reply: {"title": "Elden Ring", "developer": "FromSoftware", "released": 2022, "genres": ["Action", "RPG"], "price": 59.99}
---
version: 1
name: trust-and-safety
episodes: independent
tools: {moderate: Check text., score_payment: Fraud risk., scan_file: Scan for malware., verify_identity: Check an identity.}
steps:
  - call: moderate(text="Great article, thanks for sharing!")
    reply: {"flagged": false, "scores": {"spam": 0.03, "abuse": 0.01}, "action": "allow"}
  - call: moderate(text="WIN CASH NOW!!! Click my link")
    reply: {"flagged": true, "scores": {"spam": 0.98, "abuse": 0.02}, "action": "block"}
  - call: score_payment(amount=4200, new_device=true)
    reply: {"amount": 4200, "risk_score": 78, "level": "high", "reasons": ["new device", "unusual amount"], "decision": "review"}
  - call: scan_file(name="agenda.pdf")
    reply: {"name": "agenda.pdf", "verdict": "clean", "detections": 0, "engines": 64, "scanned_at": "2025-06-11T08:46:23Z"}
  - call: verify_identity(applicant="ap_5Rk28")
    reply: {"applicant": "ap_5Rk28", "status": "verified", "document": "passport", "country": "PT", "face_match": 0.97}
---
version: 1
name: user-admin
episodes: independent
tools: {get_user: Read a user., invite_user: Invite a user., reset_password: Send a reset link., audit_log: Recent actions., list_members: Members of a group.}
steps:
  - call: get_user(id=5824)
    reply: {"id": 5824, "name": "Natalie Brooks", "email": "natalie.brooks@halcyon.com", "role": "editor", "active": true, "last_login": "2026-01-28T09:17:55Z"}
  - call: invite_user(email="theo@pinecrest.org", role="admin")
    reply: {"invite_id": "inv_Tq40sZ", "email": "theo@pinecrest.org", "role": "admin", "status": "pending", "expires_at": "2025-07-09T12:00:00Z"}
  - call: reset_password(email="wei.zhang@lumio.cn")
    reply: {"email": "wei.zhang@lumio.cn", "link_sent": true, "expires_in": 3600}
  - call: audit_log(user="dmitri")
    reply: {"user": "dmitri", "events": [{"action": "login", "at": "2025-10-20T07:58:02Z"}, {"action": "export_report", "at": "2025-10-20T08:14:47Z"}]}
  - call: list_members(group="finance")
    reply: {"group": "finance", "members": ["Olivia Grant", "Samir Aziz", "Joy Mwangi"], "count": 3}
  - call: invite_user(email="kim@pinecrest.org", role="wizard")
    outcome: error
    reply: {"error": {"code": "invalid_role", "message": "The role must be viewer, editor or admin.", "status": 422}}
---
version: 1
name: life-sciences
domain: search
episodes: independent
tools: {get_gene: Describe a gene., find_trials: Find clinical trials., get_species: Describe a species., get_mineral: Describe a mineral.}
steps:
  - call: get_gene(symbol="BRCA1")
    reply: {"symbol": "BRCA1", "gene_id": 672, "chromosome": "17", "organism": "Homo sapiens", "function": "DNA repair"}
  - call: find_trials(condition="asthma")
    reply: {"condition": "asthma", "trials": [{"id": "NCT06418275", "phase": 3, "status": "recruiting"}, {"id": "NCT05930146", "phase": 2, "status": "completed"}]}
  - call: get_species(name="snow leopard")
    reply: {"name": "snow leopard", "scientific_name": "Panthera uncia", "family": "Felidae", "status": "Vulnerable", "range": "Central Asia"}
  - call: get_mineral(name="quartz")
    reply: {"name": "quartz", "formula": "SiO2", "hardness": 7, "density": 2.65}
  - call: get_species(name="emperor penguin")
    reply: {"name": "emperor penguin", "scientific_name": "Aptenodytes forsteri", "family": "Spheniscidae", "range": "Antarctica"}
---
version: 1
name: law-and-patents
domain: search
episodes: independent
tools: {find_case: Find a court case., search_patents: Search patents., get_filings: Company filings.}
steps:
  - call: find_case(name="Miranda v. Arizona")
    reply: {"name": "Miranda v. Arizona", "citation": "384 U.S. 436", "court": "Supreme Court", "year": 1966, "topic": "Rights of suspects in custody"}
  - call: search_patents(query="solid state battery")
    reply: {"total": 8417, "patents": [{"number": "US12184306", "title": "Sulfide electrolyte layer"}, {"number": "US12097541", "title": "Anode coating for solid cells"}]}
  - call: get_filings(ticker="MSFT")
    reply: {"ticker": "MSFT", "company": "Microsoft Corporation", "filings": [{"form": "10-K", "filed": "2025-07-30"}, {"form": "10-Q", "filed": "2025-04-30"}]}
---
version: 1
name: survey-forms
episodes: independent
tools: {get_responses: Answers to a form., create_form: Create a form., get_nps: Net promoter score., get_experiment: Results of an A/B test.}
steps:
  - call: get_responses(form="Workshop feedback")
    reply: {"form": "Workshop feedback", "total": 38, "latest": [{"rating": 5, "comment": "Loved the exercises"}, {"rating": 3, "comment": "A bit rushed at the end"}]}
  - call: create_form(title="Team lunch RSVP")
    reply: {"id": "wQ7eKd", "title": "Team lunch RSVP", "url": "https://tally.so/r/wQ7eKd", "status": "published"}
  - call: get_nps(period="2025-Q3")
    reply: {"period": "2025-Q3", "nps": 42, "promoters_pct": 57, "detractors_pct": 15, "responses": 614}
  - call: get_experiment(key="short-signup")
    reply: {"key": "short-signup", "control_rate": 0.041, "variant_rate": 0.052, "p_value": 0.013, "winner": "variant"}
---
version: 1
name: wearable-health
episodes: independent
tools: {get_sleep: A night's sleep., get_heart_rate: Heart rate., log_water: Record a drink., find_exercises: Suggest exercises.}
steps:
  - call: get_sleep(date="2025-12-09")
    reply: {"date": "2025-12-09", "bedtime": "23:10", "woke": "06:45", "asleep_min": 428, "deep_min": 74, "score": 82}
  - call: get_heart_rate(date="2026-02-14")
    reply: {"date": "2026-02-14", "resting": 58, "average": 73, "max": 164, "unit": "bpm"}
  - call: log_water(ml=500)
    reply: {"added_ml": 500, "total_ml": 1750, "goal_ml": 2500}
  - call: find_exercises(muscle="legs")
    reply: {"muscle": "legs", "exercises": [{"name": "Back squat", "sets": 4, "reps": 8}, {"name": "Walking lunge", "sets": 3, "reps": 12}]}
---
version: 1
name: grocery-basket
episodes: independent
tools: {search_products: Search groceries., add_to_basket: Add a product., scan_barcode: Look up a barcode., apply_coupon: Use a coupon., store_hours: Opening times.}
steps:
  - call: search_products(query="oat milk")
    reply: {"query": "oat milk", "products": [{"name": "Oatly Original", "size": "64 oz", "price": 5.49}, {"name": "Planet Oat Vanilla", "size": "52 oz", "price": 3.99}]}
  - call: add_to_basket(product="avocado", quantity=3)
    reply: {"product": "avocado", "quantity": 3, "unit_price": 1.25, "line_total": 3.75, "basket_items": 9}
  - call: scan_barcode(code="3017620422003")
    reply: {"code": "3017620422003", "name": "Nutella", "brand": "Ferrero", "size": "400 g", "allergens": ["milk", "hazelnuts", "soy"]}
  - call: apply_coupon(code="FRESH10", subtotal=80)
    reply: {"code": "FRESH10", "subtotal": 80, "discount": 8, "total": 72}
  - call: store_hours(store="Oakland")
    reply: {"store": "Oakland", "opens": "07:00", "closes": "22:00", "open_now": true, "phone": "+1 510 555 0134"}
---
version: 1
name: writing-aids
episodes: independent
tools: {check_grammar: Correct a sentence., rhymes: Find rhymes., conjugate: Conjugate a verb., get_quote: A quotation., trivia: A quiz question., tell_joke: A joke.}
steps:
  - call: check_grammar(text="She go to work by bus.")
    reply: {"corrected": "She goes to work by bus.", "issues": [{"found": "go", "suggestion": "goes", "rule": "agreement"}], "language": "en"}
  - call: rhymes(word="light")
    reply: {"word": "light", "rhymes": ["night", "bright", "kite"], "syllables": 1}
  - call: conjugate(verb="hablar", tense="present")
    reply: {"verb": "hablar", "tense": "present", "forms": {"yo": "hablo", "tú": "hablas", "nosotros": "hablamos"}}
  - call: get_quote(topic="courage")
    reply: {"topic": "courage", "text": "The only thing we have to fear is fear itself.", "author": "Franklin D. Roosevelt"}
  - call: trivia(category="geography")
    reply: {"category": "geography", "question": "Which river flows through Cairo?", "answer": "The Nile", "difficulty": "easy"}
  - call: tell_joke(topic="programming")
    reply: {"id": 218, "setup": "Why do programmers like dark mode?", "punchline": "Because light attracts bugs."}
---
version: 1
name: factory-sensors
episodes: independent
tools: {read_sensor: Read a sensor., machine_status: State of a machine., create_work_order: Request maintenance., locate_truck: Find a truck.}
steps:
  - call: read_sensor(id="boiler-2-pressure")
    reply: {"id": "boiler-2-pressure", "value": 6.4, "unit": "bar", "status": "normal", "read_at": "2025-05-13T04:20:10Z"}
  - call: machine_status(machine="CNC-07")
    reply: {"machine": "CNC-07", "state": "running", "spindle_rpm": 8200, "parts_today": 146, "operator": "H. Kowalski"}
  - call: create_work_order(asset="Conveyor 3", problem="Belt slipping")
    reply: {"id": "WO-55209", "asset": "Conveyor 3", "problem": "Belt slipping", "priority": "high", "due": "2026-01-16"}
  - call: locate_truck(id="TRK-118")
    reply: {"id": "TRK-118", "near": "Columbus, OH", "lat": 39.9833, "lng": -83.0274, "speed_mph": 62, "fuel_pct": 47}
  - call: read_sensor(id="tank-5-level")
    reply: {"id": "tank-5-level", "value": 12, "unit": "percent", "status": "low", "read_at": "2025-12-22T19:45:00Z"}
---
version: 1
name: school-office
episodes: independent
tools: {get_grades: A student's grades., list_assignments: Work that is due., enrol: Join a class., get_university: Describe a university.}
steps:
  - call: get_grades(student="S204518")
    reply: {"student": "S204518", "name": "Isabel Moreno", "gpa": 3.5, "courses": [{"name": "Calculus II", "grade": "B"}, {"name": "World History", "grade": "A"}]}
  - call: list_assignments(course="CS101")
    reply: {"course": "CS101", "assignments": [{"title": "Loops and lists", "due": "2025-09-26"}, {"title": "Recursion lab", "due": "2025-10-10"}]}
  - call: enrol(student="S771093", course="BIO210")
    reply: {"student": "S771093", "course": "BIO210", "title": "Genetics", "status": "enrolled", "credits": 4, "room": "Hall B12"}
  - call: get_university(name="ETH Zurich")
    reply: {"name": "ETH Zurich", "city": "Zurich", "country": "Switzerland", "founded": 1855, "website": "https://ethz.ch"}
---
version: 1
name: developer-utilities
episodes: independent
tools: {new_uuid: Make a UUID., base64_encode: Encode text., explain_cron: Explain a schedule., lint: Lint a file., run_tests: Run tests., test_regex: Try a pattern.}
steps:
  - call: new_uuid()
    reply: {"uuid": "6d08f3a1-94ce-4b72-8e5d-17c2a9b640fe", "version": 4}
  - call: base64_encode(text="hello")
    reply: {"text": "hello", "encoded": "aGVsbG8=", "bytes": 5}
  - call: explain_cron(expression="0 9 * * 1")
    reply: {"expression": "0 9 * * 1", "description": "At 09:00 every Monday", "next_run": "2025-08-25T09:00:00Z"}
  - call: lint(path="utils.py")
    reply: {"path": "utils.py", "problems": [{"line": 3, "code": "F401", "message": "os imported but unused"}, {"line": 57, "code": "E501", "message": "Line too long"}]}
  - call: run_tests(path="tests/api")
    reply: {"path": "tests/api", "passed": 61, "failed": 1, "failures": ["test_expired_token"], "duration_s": 8.7}
  - call: test_regex(pattern="[0-9]+", text="room 12, floor 3")
    reply: {"pattern": "[0-9]+", "matches": ["12", "3"], "count": 2}
---
version: 1
name: charity-giving
episodes: independent
tools: {donate: Make a donation., get_fundraiser: Read a fundraiser., find_volunteering: Find volunteer work.}
steps:
  - call: donate(charity="WaterAid", amount=25)
    reply: {"receipt": "DN-4418203", "charity": "WaterAid", "amount": 25, "currency": "GBP", "status": "received", "date": "2025-11-28"}
  - call: get_fundraiser(slug="new-school-playground")
    reply: {"title": "New school playground", "goal": 20000, "raised": 13460, "donors": 287, "ends": "2026-04-30"}
  - call: find_volunteering(city="Leeds")
    reply: {"city": "Leeds", "roles": [{"title": "Food bank sorter", "hours_a_week": 3}, {"title": "Reading mentor", "hours_a_week": 2}]}
---
version: 1
name: television-guide
episodes: independent
tools: {get_show: Describe a series., where_to_watch: Streaming services., get_person: Describe an actor or director.}
steps:
  - call: get_show(title="Breaking Bad")
    reply: {"title": "Breaking Bad", "network": "AMC", "seasons": 5, "episodes": 62, "premiered": "2008-01-20", "rating": 9.5}
  - call: where_to_watch(title="Severance")
    reply: {"title": "Severance", "country": "US", "services": [{"name": "Apple TV+", "type": "subscription"}]}
  - call: get_person(name="Greta Gerwig")
    reply: {"name": "Greta Gerwig", "born": "1983-08-04", "job": "Director", "known_for": ["Lady Bird", "Little Women", "Barbie"]}
  - call: get_show(title="The Office")
    reply: {"title": "The Office", "network": "NBC", "seasons": 9, "episodes": 201, "premiered": "2005-03-24", "rating": 9.0}
---
version: 1
name: voice-and-push
episodes: independent
tools: {place_call: Start a phone call., list_voicemail: Voicemail., send_push: Send a notification., send_code: Send a one-time code.}
steps:
  - call: place_call(to="+16175550142")
    reply: {"sid": "CA5e8b20d7f39c41a6", "to": "+16175550142", "from": "+18885550190", "status": "ringing"}
  - call: list_voicemail()
    reply: {"messages": [{"from": "+12065550117", "seconds": 14, "transcript": "Hi, it's Paula. Call me back when you can."}], "unheard": 1}
  - call: send_push(segment="trial users", title="Your trial ends soon")
    reply: {"id": "a83f17d2-0c64-49be-b7e3-5d91f2c8064a", "title": "Your trial ends soon", "recipients": 2318, "status": "queued"}
  - call: send_code(to="+33612345678")
    reply: {"to": "+33612345678", "channel": "sms", "status": "pending", "expires_in": 600}
  - call: place_call(to="12")
    outcome: error
    reply: {"error": {"code": "invalid_number", "message": "12 is not a valid phone number.", "status": 400}}
