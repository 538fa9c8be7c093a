# Model-written training data: stateless replies whose values follow from the arguments.
version: 1
name: city-guide
episodes: independent
tools: {get_city: Facts about a city., distance: Distance between cities., living_costs: Typical prices., top_sights: Things to see.}
steps:
  - call: get_city(name="Tokyo")
    reply: {"name": "Tokyo", "country": "Japan", "population": 14180000, "timezone": "Asia/Tokyo", "lat": 35.6762, "lng": 139.6503}
  - call: get_city(name="Nairobi")
    reply: {"name": "Nairobi", "country": "Kenya", "population": 4397000, "timezone": "Africa/Nairobi", "lat": -1.2921, "lng": 36.8219}
  - call: get_city(name="New York")
    reply: {"name": "New York", "country": "United States", "population": 8478000, "timezone": "America/New_York", "lat": 40.7128, "lng": -74.006}
  - call: distance(from="London", to="Paris")
    reply: {"from": "London", "to": "Paris", "km": 344, "miles": 214}
  - call: living_costs(city="Prague")
    reply: {"city": "Prague", "currency": "CZK", "rent_one_bed": 24500, "lunch": 220, "transit_pass": 550}
  - call: top_sights(city="Rome")
    reply: {"city": "Rome", "sights": [{"name": "Colosseum", "rating": 4.8}, {"name": "Pantheon", "rating": 4.8}, {"name": "Trevi Fountain", "rating": 4.7}]}
  - call: top_sights(city="Istanbul")
    reply: {"city": "Istanbul", "sights": [{"name": "Hagia Sophia", "district": "Fatih"}, {"name": "Galata Tower", "district": "Beyoglu"}]}
---
version: 1
name: company-finances
episodes: independent
tools: {get_earnings: Quarterly results., get_fund: Describe a fund., commodity_price: Price a commodity., bond_yield: Government bond yield., analyst_view: Analyst ratings.}
steps:
  - call: get_earnings(ticker="AAPL")
    reply: {"ticker": "AAPL", "company": "Apple Inc.", "quarter": "Q2 2025", "revenue_bn": 95.4, "eps": 1.65}
  - call: get_fund(ticker="VOO")
    reply: {"ticker": "VOO", "name": "Vanguard S&P 500 ETF", "expense_ratio": 0.03, "top_holdings": ["NVDA", "MSFT", "AAPL"]}
  - call: commodity_price(name="gold")
    reply: {"name": "gold", "price": 3342.6, "currency": "USD", "unit": "troy ounce", "change_pct": 0.4, "as_of": "2025-07-15T14:30:00Z"}
  - call: commodity_price(name="brent crude")
    reply: {"name": "brent crude", "price": 67.85, "currency": "USD", "unit": "barrel", "change_pct": -1.2, "as_of": "2025-09-02T16:00:00Z"}
  - call: bond_yield(country="DE", years=10)
    reply: {"country": "DE", "years": 10, "yield_pct": 2.63, "date": "2025-06-27"}
  - call: analyst_view(ticker="AMZN")
    reply: {"ticker": "AMZN", "consensus": "buy", "buy": 44, "hold": 3, "sell": 0, "target_price": 262}
---
version: 1
name: design-files
episodes: independent
tools: {get_design: Read a design., export_frame: Export a frame., resize_image: Resize a picture., remove_background: Cut out a subject., find_fonts: Find fonts.}
steps:
  - call: get_design(key="Kp3vN8aR")
    reply: {"key": "Kp3vN8aR", "name": "Mobile checkout", "pages": ["Wireframes", "Final"], "editor": "Lena Fischer", "modified": "2025-10-29T11:26:41Z"}
  - call: export_frame(frame="Hero", format="svg")
    reply: {"frame": "Hero", "format": "svg", "url": "https://exports.drawdeck.app/91c4e7/Hero.svg", "size_kb": 38}
  - call: resize_image(file="banner.png", width=800)
    reply: {"file": "banner.png", "width": 800, "height": 450, "original": "1920x1080", "size_kb": 214}
  - call: remove_background(file="sneaker.jpg")
    reply: {"input": "sneaker.jpg", "output": "sneaker-cutout.png", "subject": "product", "credits_left": 47}
  - call: find_fonts(style="monospace")
    reply: {"style": "monospace", "fonts": ["JetBrains Mono", "Fira Code", "IBM Plex Mono"], "total": 43}
---
version: 1
name: browser-checks
episodes: independent
tools: {screenshot: Capture a page., audit_page: Score a page., extract_links: Links on a page., http_request: Call a URL., backlinks: Sites that link here.}
steps:
  - call: screenshot(url="https://news.ycombinator.com")
    reply: {"url": "https://news.ycombinator.com", "title": "Hacker News", "image": "shots/4b7e19.png", "width": 1280, "height": 720}
  - call: audit_page(url="https://tidepool.shop")
    reply: {"url": "https://tidepool.shop", "performance": 71, "accessibility": 94, "seo": 88, "load_time_s": 2.9}
  - call: extract_links(url="https://arden.law")
    reply: {"url": "https://arden.law", "links": ["https://arden.law/about", "https://arden.law/people", "https://arden.law/contact"], "count": 3}
  - call: http_request(method="GET", url="https://api.plinth.io/health")
    reply: {"status": 200, "content_type": "application/json", "body": {"status": "ok", "version": "2.14.1"}, "elapsed_ms": 96}
  - call: backlinks(domain="slowcook.blog")
    reply: {"domain": "slowcook.blog", "backlinks": 3928, "referring_domains": 416, "top": ["pinterest.com", "reddit.com"]}
  - call: screenshot(url="htp:/broken")
    outcome: error
    reply: {"error": {"code": "invalid_url", "message": "htp:/broken is not an http or https URL.", "status": 400}}
---
version: 1
name: payroll-office
episodes: independent
tools: {get_payslip: Read a payslip., salary_range: Market pay., get_shifts: Work shifts., clock_in: Start a shift.}
steps:
  - call: get_payslip(employee="E1047", month="2025-08")
    reply: {"employee": "E1047", "month": "2025-08", "gross": 5200, "deductions": 1340, "net": 3860, "paid_on": "2025-08-29"}
  - call: salary_range(role="data scientist", city="San Francisco")
    reply: {"role": "data scientist", "city": "San Francisco", "low": 138000, "median": 172000, "high": 215000, "currency": "USD"}
  - call: salary_range(role="nurse", city="Manchester")
    reply: {"role": "nurse", "city": "Manchester", "low": 31000, "median": 36500, "high": 44000, "currency": "GBP"}
  - call: get_shifts(employee="Rosa")
    reply: {"employee": "Rosa", "shifts": [{"date": "2026-02-02", "start": "06:00", "end": "14:00"}, {"date": "2026-02-04", "start": "14:00", "end": "22:00"}]}
  - call: clock_in(employee="E2290")
    reply: {"employee": "E2290", "name": "Victor Adeyemi", "site": "Main office", "clocked_in_at": "2025-03-18T08:57:21Z"}
---
version: 1
name: sports-results
episodes: independent
tools: {last_game: A team's latest result., player_stats: Season averages., get_circuit: Describe a race track., standings: League leaders.}
steps:
  - call: last_game(team="Lakers")
    reply: {"home": "Los Angeles Lakers", "away": "Phoenix Suns", "home_score": 114, "away_score": 108, "status": "final", "date": "2026-01-11"}
  - call: last_game(team="Yankees")
    reply: {"home": "Boston Red Sox", "away": "New York Yankees", "home_score": 3, "away_score": 5, "status": "final", "date": "2025-09-13"}
  - call: player_stats(name="Stephen Curry")
    reply: {"name": "Stephen Curry", "team": "Golden State Warriors", "season": "2024-25", "points": 24.5, "assists": 6.0, "rebounds": 4.4}
  - call: get_circuit(name="Monza")
    reply: {"name": "Monza", "country": "Italy", "length_km": 5.793, "laps": 53, "turns": 11}
  - call: standings(league="NHL")
    reply: {"league": "NHL", "teams": [{"rank": 1, "name": "Winnipeg Jets", "points": 116}, {"rank": 2, "name": "Washington Capitals", "points": 111}]}
---
version: 1
name: connected-car
episodes: independent
tools: {car_status: Read the car., explain_code: Explain a fault code., fuel_prices: Nearby fuel., traffic: Road conditions., next_buses: Buses at a stop.}
steps:
  - call: car_status(name="Model 3")
    reply: {"name": "Model 3", "battery_pct": 68, "range_km": 342, "locked": true, "odometer_km": 41876}
  - call: explain_code(code="P0420")
    reply: {"code": "P0420", "meaning": "Catalyst efficiency below threshold", "severity": "moderate", "causes": ["worn converter", "faulty oxygen sensor"]}
  - call: fuel_prices(city="Houston")
    reply: {"city": "Houston", "unit": "USD per gallon", "stations": [{"name": "Costco", "price": 2.49}, {"name": "Chevron", "price": 2.89}]}
  - call: traffic(road="M25")
    reply: {"road": "M25", "congestion": "heavy", "delay_min": 22, "incident": "One lane closed between J10 and J11"}
  - call: next_buses(stop="Market Square")
    reply: {"stop": "Market Square", "buses": [{"route": "14", "to": "Hospital", "minutes": 3}, {"route": "62", "to": "University", "minutes": 11}]}
---
version: 1
name: home-services
episodes: independent
tools: {find_pros: Find tradespeople., book_cleaning: Book a cleaner., moving_quote: Price a move., report_problem: Tell the council.}
steps:
  - call: find_pros(trade="plumber", city="Phoenix")
    reply: {"city": "Phoenix", "pros": [{"name": "Desert Flow Plumbing", "rating": 4.8, "hourly": 110}, {"name": "Ortega & Sons", "rating": 4.5, "hourly": 95}]}
  - call: book_cleaning(date="2025-05-17", hours=3)
    reply: {"booking": "CL-70824", "date": "2025-05-17", "hours": 3, "cleaner": "Joanna P.", "total": 96}
  - call: moving_quote(from="Dallas", to="Austin", bedrooms=2)
    reply: {"from": "Dallas", "to": "Austin", "miles": 195, "crew": 3, "estimate": 1680, "currency": "USD"}
  - call: report_problem(type="pothole", street="Birch Avenue")
    reply: {"reference": "SR-26-018342", "type": "pothole", "street": "Birch Avenue", "department": "Highways", "status": "open"}
  - call: book_cleaning(date="2025-05-17", hours=30)
    outcome: error
    reply: {"error": {"code": "invalid_duration", "message": "A visit lasts from 2 to 8 hours.", "status": 422}}
---
version: 1
name: cloud-operations
episodes: independent
tools: {get_costs: Monthly spend., purge_cache: Clear cached files., create_backup: Back up a volume., scale_service: Set replicas., invoke_function: Run a function., list_pods: List pods.}
steps:
  - call: get_costs(month="2025-11")
    reply: {"month": "2025-11", "total": 4310.5, "currency": "USD", "by_service": {"compute": 2870.2, "storage": 915.3, "network": 525.0}}
  - call: purge_cache(path="/assets/*")
    reply: {"id": "pg_0d6f82c1", "path": "/assets/*", "purged": 742, "status": "complete"}
  - call: create_backup(volume="uploads")
    reply: {"id": "snap-08c5e3f71a", "volume": "uploads", "size_gb": 126, "status": "pending", "started_at": "2026-03-21T02:00:14Z"}
  - call: scale_service(name="worker", replicas=6)
    reply: {"name": "worker", "desired": 6, "ready": 4, "previous": 4, "status": "scaling"}
  - call: invoke_function(name="make-thumbnail")
    reply: {"name": "make-thumbnail", "request_id": "f20b6e94-38a7-41dc-9c53-b7e81a4d062f", "status": 200, "duration_ms": 312, "memory_mb": 87}
  - call: list_pods(namespace="search")
    reply: {"namespace": "search", "pods": [{"name": "query-6f8d9c-x2lkp", "status": "Running", "restarts": 0}, {"name": "crawler-57b4d-9mwqt", "status": "CrashLoopBackOff", "restarts": 14}]}
---
version: 1
name: document-store
episodes: independent
tools: {find_one: Fetch a document., insert_one: Add a document., update_many: Change documents., cache_get: Read a cached value., remember: Store a fact.}
steps:
  - call: find_one(collection="articles", slug="intro-to-sql")
    reply: {"_id": "67e3b19fc4a2d80517f6e93b", "slug": "intro-to-sql", "title": "Intro to SQL", "views": 9204, "tags": ["sql", "beginner"]}
  - call: insert_one(collection="feedback", text="Dark mode please")
    reply: {"acknowledged": true, "collection": "feedback", "inserted_id": "68a0f5d27e1c93b4402d8c6a"}
  - call: update_many(collection="accounts", where="trial", set="expired")
    reply: {"collection": "accounts", "matched": 93, "modified": 93}
  - call: cache_get(key="visits:home")
    reply: {"key": "visits:home", "value": "17342", "ttl_s": 2860}
  - call: remember(fact="Prefers vegetarian food")
    reply: {"id": "mem_2Yh8cF", "fact": "Prefers vegetarian food", "category": "preferences", "stored_at": "2025-09-30T19:12:06Z"}
---
version: 1
name: community-server
episodes: independent
tools: {create_channel: Add a channel., read_channel: Recent messages., timeout_member: Mute a member., get_stream: A live stream.}
steps:
  - call: create_channel(name="book-club")
    reply: {"id": "1372904418265530", "name": "book-club", "type": "text", "created_at": "2025-05-16T20:33:48Z"}
  - call: read_channel(name="help")
    reply: {"channel": "help", "messages": [{"author": "pixelpia", "text": "How do I change my nickname?"}, {"author": "mod_greg", "text": "Type /nick and the new name."}]}
  - call: timeout_member(user="loudlarry", minutes=60)
    reply: {"user": "loudlarry", "minutes": 60, "muted_until": "2026-01-09T22:15:00Z"}
  - call: get_stream(channel="speedrun_sam")
    reply: {"channel": "speedrun_sam", "live": true, "game": "Celeste", "title": "Any% attempts", "viewers": 1873}
---
version: 1
name: purchasing
episodes: independent
tools: {create_purchase_order: Order from a supplier., get_supplier: Read a supplier., find_part: Find an electronic part., freight_quote: Price a container., profit_and_loss: Summarize the books.}
steps:
  - call: create_purchase_order(item="A4 paper", quantity=50)
    reply: {"number": "PO-2025-0873", "item": "A4 paper", "quantity": 50, "unit_price": 4.2, "total": 210, "status": "sent"}
  - call: get_supplier(id="V-3106")
    reply: {"id": "V-3106", "name": "Baltic Packaging", "country": "Lithuania", "terms": "Net 30", "email": "sales@balticpack.lt"}
  - call: find_part(number="NE555P")
    reply: {"number": "NE555P", "maker": "Texas Instruments", "description": "Precision timer", "package": "DIP-8", "stock": 28450, "price": 0.42}
  - call: freight_quote(from="Shanghai", to="Rotterdam")
    reply: {"from": "Shanghai", "to": "Rotterdam", "carrier": "Maersk", "container": "40ft", "price_usd": 2940, "transit_days": 34}
  - call: profit_and_loss(period="2026-Q1")
    reply: {"period": "2026-Q1", "revenue": 186400, "expenses": 142900, "net_profit": 43500, "currency": "USD"}
---
version: 1
name: music-player
episodes: independent
tools: {play: Play a song., set_volume: Set the volume., create_playlist: Make a playlist., get_chord: Notes of a chord.}
steps:
  - call: play(song="Bohemian Rhapsody")
    reply: {"track": "Bohemian Rhapsody", "artist": "Queen", "album": "A Night at the Opera", "duration_s": 355, "playing": true}
  - call: play(song="Billie Jean")
    reply: {"track": "Billie Jean", "artist": "Michael Jackson", "album": "Thriller", "duration_s": 294, "playing": true}
  - call: set_volume(level=30)
    reply: {"device": "Living room speaker", "volume": 30, "muted": false}
  - call: create_playlist(name="Road trip")
    reply: {"id": "4hQz7TnB2xLw9e", "name": "Road trip", "tracks": 0, "public": false}
  - call: get_chord(name="A minor")
    reply: {"name": "A minor", "notes": ["A", "C", "E"], "guitar": "x02210"}
  - call: set_volume(level=250)
    outcome: error
    reply: {"error": {"code": "invalid_volume", "message": "The volume must be from 0 to 100.", "status": 400}}
---
version: 1
name: history-facts
domain: search
episodes: independent
tools: {on_this_day: Events on a date., biography: A short biography., nobel_prize: A Nobel prize., get_mountain: Describe a mountain.}
steps:
  - call: on_this_day(date="11-09")
    reply: {"date": "11-09", "events": [{"year": 1989, "text": "The Berlin Wall falls."}, {"year": 1967, "text": "Rolling Stone publishes its first issue."}]}
  - call: biography(name="Albert Einstein")
    reply: {"name": "Albert Einstein", "born": "1879-03-14", "died": "1955-04-18", "field": "Physics", "known_for": "Theory of relativity"}
  - call: nobel_prize(category="literature", year=2017)
    reply: {"category": "literature", "year": 2017, "laureate": "Kazuo Ishiguro", "country": "United Kingdom"}
  - call: get_mountain(name="Kilimanjaro")
    reply: {"name": "Kilimanjaro", "country": "Tanzania", "height_m": 5895, "type": "volcano"}
  - call: biography(name="Frida Kahlo")
    reply: {"name": "Frida Kahlo", "born": "1907-07-06", "died": "1954-07-13", "field": "Painting", "known_for": "Self-portraits"}
---
version: 1
name: app-marketplace
episodes: independent
tools: {get_app: Describe an app., app_reviews: Recent reviews., submit_build: Submit a build., check_licence: Check a licence key.}
steps:
  - call: get_app(name="Duolingo")
    reply: {"name": "Duolingo", "category": "Education", "rating": 4.7, "price": 0, "in_app_purchases": true}
  - call: app_reviews(app="com.pebble.budget")
    reply: {"app": "com.pebble.budget", "reviews": [{"stars": 2, "text": "Crashes since the update."}, {"stars": 5, "text": "Finally saving money!"}]}
  - call: submit_build(version="3.2.0")
    reply: {"version": "3.2.0", "build": 418, "status": "waiting_for_review", "submitted_at": "2025-12-03T18:40:29Z"}
  - call: check_licence(key="7HQD-29XK-M4TB")
    reply: {"key": "7HQD-29XK-M4TB", "valid": true, "plan": "Professional", "seats": 5, "expires": "2026-08-14"}
---
version: 1
name: holiday-rentals
episodes: independent
tools: {search_stays: Find a place to stay., price_stay: Price a stay., message_host: Write to a host., plug_type: Sockets in a country.}
steps:
  - call: search_stays(city="Porto", guests=2)
    reply: {"city": "Porto", "currency": "EUR", "stays": [{"title": "River-view loft in Ribeira", "nightly": 112}, {"title": "Quiet studio near Bolhao", "nightly": 68}]}
  - call: price_stay(listing=7719042, nights=4)
    reply: {"listing": 7719042, "nights": 4, "nightly": 95, "cleaning_fee": 40, "total": 420}
  - call: message_host(listing=3058816, text="Is there parking?")
    reply: {"thread_id": 190462773, "host": "Giulia", "text": "Is there parking?", "sent_at": "2026-04-12T10:08:51Z"}
  - call: plug_type(country="United Kingdom")
    reply: {"country": "United Kingdom", "plug": "G", "voltage": 230, "frequency_hz": 50}
---
version: 1
name: workflow-runner
episodes: independent
tools: {trigger: Start a workflow., get_run: Read a run., sync_status: State of a data sync., profile_column: Summarize a column., make_chart: Draw a chart.}
steps:
  - call: trigger(workflow="daily_sales")
    reply: {"run_id": "manual_2025-07-08T06:12:44", "workflow": "daily_sales", "state": "queued"}
  - call: get_run(id=662190)
    reply: {"id": 662190, "workflow": "import_leads", "state": "success", "tasks": 7, "duration_s": 143, "ended_at": "2025-10-11T01:32:23Z"}
  - call: sync_status(source="Salesforce")
    reply: {"source": "Salesforce", "destination": "BigQuery", "status": "healthy", "rows_synced": 58317, "last_sync": "2026-02-19T05:00:36Z"}
  - call: profile_column(file="patients.csv", column="age")
    reply: {"column": "age", "count": 1200, "missing": 8, "min": 18, "mean": 47.3, "max": 91}
  - call: make_chart(type="bar", title="Revenue by region")
    reply: {"type": "bar", "title": "Revenue by region", "url": "https://charts.plotwell.io/c/Nf62xA.png", "width": 900, "height": 600}
---
version: 1
name: kitchen-helper
episodes: independent
tools: {substitute: Replace an ingredient., get_cocktail: A drink recipe., meal_plan: Plan a day of meals., brew_guide: Brew coffee.}
steps:
  - call: substitute(ingredient="buttermilk")
    reply: {"ingredient": "buttermilk", "options": ["milk with lemon juice", "thinned plain yogurt"], "ratio": "1:1"}
  - call: get_cocktail(name="mojito")
    reply: {"name": "Mojito", "ingredients": ["white rum", "lime", "mint", "sugar", "soda water"], "glass": "highball", "alcoholic": true}
  - call: meal_plan(diet="vegan")
    reply: {"diet": "vegan", "breakfast": "Tofu scramble", "lunch": "Chickpea salad", "dinner": "Vegetable curry", "calories": 1950}
  - call: brew_guide(method="french press")
    reply: {"method": "french press", "coffee_g": 30, "water_ml": 500, "grind": "coarse", "minutes": 4}
---
version: 1
name: money-transfers
episodes: independent
tools: {quote_transfer: Price a transfer., payment_link: Make a payment link., get_payout: Read a payout., get_dispute: Read a dispute., get_points: Loyalty points.}
steps:
  - call: quote_transfer(amount=500, from="USD", to="MXN")
    reply: {"amount": 500, "from": "USD", "to": "MXN", "rate": 18.6, "fee": 4.99, "recipient_gets": 9300}
  - call: payment_link(amount=60, description="Guitar lesson")
    reply: {"id": "plink_1Rb7Kq", "description": "Guitar lesson", "amount": 60, "url": "https://buy.stripe.com/8wM4hZ2fG", "active": true}
  - call: get_payout(id="po_3Nd81v")
    reply: {"id": "po_3Nd81v", "amount": 2174.36, "currency": "EUR", "status": "in_transit", "arrives": "2025-04-24"}
  - call: get_dispute(id="dp_6Wc05j")
    reply: {"id": "dp_6Wc05j", "amount": 89.0, "reason": "duplicate", "status": "needs_response", "evidence_due": "2026-01-30"}
  - call: get_points(member="M4820931")
    reply: {"member": "M4820931", "name": "Carmen Ruiz", "points": 7450, "tier": "Silver", "to_next_tier": 2550}
---
version: 1
name: office-devices
episodes: independent
tools: {print_file: Print a file., printer_status: State of a printer., speed_test: Test the connection., register_visitor: Expect a visitor., book_desk: Book a desk.}
steps:
  - call: print_file(file="minutes.pdf", copies=5)
    reply: {"job_id": 3817, "file": "minutes.pdf", "copies": 5, "printer": "Floor 2 Canon", "status": "queued"}
  - call: printer_status(name="Reception")
    reply: {"name": "Reception", "model": "Brother HL-L2350DW", "state": "idle", "toner_pct": 23, "jobs": 0}
  - call: speed_test()
    reply: {"download_mbps": 287.4, "upload_mbps": 36.1, "ping_ms": 14, "isp": "Comcast", "server": "Philadelphia"}
  - call: register_visitor(name="Hugo Laurent", host="Mei Lin")
    reply: {"badge": "V-0472", "name": "Hugo Laurent", "host": "Mei Lin", "valid_until": "2025-06-05T18:00:00Z"}
  - call: book_desk(date="2026-03-17", floor=4)
    reply: {"desk": "4-18", "floor": 4, "date": "2026-03-17", "features": ["monitor", "window"], "status": "booked"}
