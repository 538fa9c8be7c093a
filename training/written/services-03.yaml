# Model-written training data: stateless replies from the services that agents commonly use.
version: 1
name: mailbox
episodes: independent
tools: {search_mail: Search the inbox., send_mail: Send an email., read_mail: Open a message., save_draft: Save a draft.}
steps:
  - call: search_mail(query="invoice")
    reply: {"total": 2, "messages": [{"id": "195c7e02ab4f", "from": "billing@hetzner.com", "subject": "Your invoice for March"}, {"id": "1958d31f60c7", "from": "nora@brightpath.io", "subject": "Invoice 2291 is overdue"}]}
  - call: send_mail(to="omar.haddad@gmail.com", subject="Lunch on Friday?")
    reply: {"id": "197a4be91d03", "to": "omar.haddad@gmail.com", "subject": "Lunch on Friday?", "status": "sent", "sent_at": "2025-06-24T10:42:17Z"}
  - call: read_mail(id="19b2f6c84e5a")
    reply: {"id": "19b2f6c84e5a", "from": "helen.cho@northbeam.co", "subject": "Contract review", "body": "Could you look at section 4 before Thursday? Thanks, Helen", "received_at": "2025-12-16T08:05:33Z"}
  - call: save_draft(to="hr@veltra.com", subject="Parental leave dates")
    reply: {"draft_id": "r-7730418265", "to": "hr@veltra.com", "subject": "Parental leave dates", "saved_at": "2026-01-19T14:28:50Z"}
  - call: send_mail(to="jules.martin", subject="Slides")
    outcome: error
    reply: {"error": {"code": "invalid_recipient", "message": "jules.martin is not a valid email address.", "status": 400}}
  - call: search_mail(query="from:github.com is:unread")
    reply: {"total": 1, "messages": [{"id": "199e08d7c2b1", "from": "notifications@github.com", "subject": "Review requested on #482", "unread": true}]}
---
version: 1
name: spreadsheets
episodes: independent
tools: {read_range: Read cells., append_row: Add a row., create_sheet: Create a spreadsheet.}
steps:
  - call: read_range(sheet="Budget", range="A1:B3")
    reply: {"sheet": "Budget", "range": "A1:B3", "values": [["Category", "Amount"], ["Rent", 1450], ["Groceries", 386.2]]}
  - call: append_row(sheet="Leads", values=["Ines Duarte", "Lisbon", "warm"])
    reply: {"sheet": "Leads", "updated_range": "A58:C58", "updated_rows": 1, "updated_cells": 3}
  - call: create_sheet(title="Q3 hiring plan")
    reply: {"id": "1xK9vTq4mZ7bRw", "title": "Q3 hiring plan", "url": "https://docs.google.com/spreadsheets/d/1xK9vTq4mZ7bRw", "created_at": "2025-06-02T13:11:46Z"}
  - call: read_range(sheet="Grades", range="A2:C3")
    reply: {"sheet": "Grades", "range": "A2:C3", "values": [["Amir", 87, "B+"], ["Chloe", 94, "A"]]}
  - call: read_range(sheet="Sales", range="7B:Z")
    outcome: error
    reply: {"error": {"code": "invalid_range", "message": "Unable to parse range 7B:Z.", "status": 400}}
---
version: 1
name: nearby-places
domain: search
episodes: independent
tools: {find_places: Find places nearby., place_details: Describe a place., get_elevation: Height above sea level.}
steps:
  - call: find_places(query="coffee", near="Seattle")
    reply: {"near": "Seattle", "places": [{"name": "Elm Coffee Roasters", "address": "240 2nd Ave S", "rating": 4.6}, {"name": "Victrola Coffee", "address": "310 E Pike St", "rating": 4.5}]}
  - call: place_details(name="Eiffel Tower")
    reply: {"name": "Eiffel Tower", "city": "Paris", "country": "France", "lat": 48.8584, "lng": 2.2945, "rating": 4.7}
  - call: find_places(query="pharmacy", near="Madrid")
    reply: {"near": "Madrid", "places": [{"name": "Farmacia Atocha", "distance_m": 320, "open_now": true}, {"name": "Farmacia del Carmen", "distance_m": 740, "open_now": false}]}
  - call: get_elevation(place="Denver")
    reply: {"place": "Denver", "elevation_m": 1609, "lat": 39.7392, "lng": -104.9903}
  - call: place_details(name="Golden Gate Bridge")
    reply: {"name": "Golden Gate Bridge", "city": "San Francisco", "country": "United States", "lat": 37.8199, "lng": -122.4783, "rating": 4.8}
  - call: find_places(query="ramen", near="Osaka")
    reply: {"near": "Osaka", "places": [{"name": "Kinryu Ramen", "area": "Dotonbori", "price_level": 1}, {"name": "Menya Joroku", "area": "Namba", "price_level": 2}]}
---
version: 1
name: network-lookup
episodes: independent
tools: {lookup_ip: Locate an IP address., whois: Domain registration., check_domain: Check whether a domain is free.}
steps:
  - call: lookup_ip(ip="8.8.8.8")
    reply: {"ip": "8.8.8.8", "hostname": "dns.google", "city": "Mountain View", "country": "US", "org": "Google LLC", "asn": 15169}
  - call: whois(domain="fernhill.studio")
    reply: {"domain": "fernhill.studio", "registrar": "Namecheap", "created": "2021-05-14", "expires": "2026-05-14", "nameservers": ["ada.ns.cloudflare.com", "rob.ns.cloudflare.com"]}
  - call: check_domain(domain="quietmetrics.dev")
    reply: {"domain": "quietmetrics.dev", "available": true, "price": 12.98, "currency": "USD", "term_years": 1}
  - call: check_domain(domain="apple.com")
    reply: {"domain": "apple.com", "available": false, "suggestions": ["applehq.net", "getapple.io"]}
  - call: lookup_ip(ip="312.4.9.1")
    outcome: error
    reply: {"error": {"code": "invalid_ip", "message": "312.4.9.1 is not a valid IP address.", "status": 400}}
---
version: 1
name: calculator
episodes: independent
tools: {calculate: Evaluate an expression., convert_units: Convert a quantity., split_bill: Share a bill.}
steps:
  - call: calculate(expression="12 * 15")
    reply: {"expression": "12 * 15", "result": 180, "exact": true}
  - call: convert_units(value=10, from="km", to="miles")
    reply: {"value": 10, "from": "km", "to": "miles", "result": 6.214}
  - call: split_bill(total=120, people=4, tip_percent=20)
    reply: {"subtotal": 120, "tip": 24, "total": 144, "people": 4, "per_person": 36}
  - call: convert_units(value=5, from="kg", to="lb")
    reply: {"value": 5, "from": "kg", "to": "lb", "result": 11.023}
  - call: calculate(expression="7 / 0")
    outcome: error
    reply: {"error": {"code": "division_by_zero", "message": "Cannot divide 7 by zero.", "status": 422}}
---
version: 1
name: sql-warehouse
episodes: independent
tools: {run_query: Run SQL., describe_table: List the columns of a table., list_tables: List tables.}
steps:
  - call: run_query(sql="SELECT count(*) FROM users")
    reply: {"columns": ["count"], "rows": [[48213]], "row_count": 1, "elapsed_ms": 37}
  - call: describe_table(table="payments")
    reply: {"table": "payments", "columns": [{"name": "id", "type": "bigint"}, {"name": "amount", "type": "numeric"}, {"name": "paid_at", "type": "timestamp"}], "rows": 902614}
  - call: run_query(sql="SELECT name, salary FROM employees ORDER BY salary DESC LIMIT 2")
    reply: {"columns": ["name", "salary"], "rows": [["Grace Lindqvist", 184000], ["Tomas Reyes", 171500]], "row_count": 2, "elapsed_ms": 12}
  - call: list_tables(schema="marketing")
    reply: {"schema": "marketing", "tables": ["campaigns", "ad_spend", "conversions"], "count": 3}
  - call: run_query(sql="SELEC id FROM events")
    outcome: error
    reply: {"error": {"code": "syntax_error", "message": "Syntax error at or near SELEC.", "status": 400}}
  - call: run_query(sql="DELETE FROM carts WHERE expired")
    reply: {"command": "DELETE", "rows_affected": 1376, "elapsed_ms": 214}
---
version: 1
name: smart-home
episodes: independent
tools: {set_light: Control a light., set_thermostat: Set the heating., get_device: Read a device., lock_door: Lock a door.}
steps:
  - call: set_light(room="kitchen", brightness=40)
    reply: {"entity_id": "light.kitchen", "state": "on", "brightness": 40, "changed_at": "2025-11-08T18:22:09Z"}
  - call: set_thermostat(target=21)
    reply: {"target": 21, "current": 18.6, "unit": "C", "mode": "heating", "minutes_to_target": 35}
  - call: get_device(name="robot vacuum")
    reply: {"name": "robot vacuum", "state": "docked", "battery": 92, "last_run": "2026-02-03T10:30:00Z", "area_cleaned_m2": 54}
  - call: lock_door(door="front")
    reply: {"door": "front", "locked": true, "battery": 67, "locked_at": "2025-09-21T22:47:31Z"}
  - call: get_device(name="garage door")
    reply: {"name": "garage door", "state": "closed", "online": true, "last_opened": "2025-04-15T07:52:18Z"}
---
version: 1
name: doc-retrieval
domain: search
episodes: independent
tools: {search_docs: Search the knowledge base., index_file: Add a file to the index., fetch_page: Fetch a web page.}
steps:
  - call: search_docs(query="reset two-factor")
    reply: {"matches": [{"title": "Recover your account", "text": "Use a backup code to sign in.", "score": 0.89}, {"title": "Set up an authenticator", "text": "Scan the QR code in Settings.", "score": 0.74}]}
  - call: index_file(path="handbook.pdf")
    reply: {"document_id": "b7e41c09-52da-4f83-9a16-d0c37e8f25b4", "path": "handbook.pdf", "pages": 46, "chunks": 182, "status": "indexed"}
  - call: fetch_page(url="https://www.python.org")
    reply: {"url": "https://www.python.org", "status": 200, "title": "Welcome to Python.org", "text": "Python is a programming language that lets you work quickly."}
  - call: search_docs(query="remote work policy")
    reply: {"matches": [{"title": "Hybrid working", "text": "Staff may work from home three days a week.", "score": 0.92}, {"title": "Home office budget", "text": "Claim up to $500 a year.", "score": 0.68}]}
  - call: fetch_page(url="https://en.wikipedia.org/wiki/Photosynthesis")
    reply: {"url": "https://en.wikipedia.org/wiki/Photosynthesis", "status": 200, "title": "Photosynthesis - Wikipedia", "text": "Plants convert light into chemical energy and release oxygen."}
---
version: 1
name: nutrition-facts
episodes: independent
tools: {get_nutrition: Nutrients in a food., calculate_bmi: Body mass index., log_meal: Record a meal.}
steps:
  - call: get_nutrition(food="banana")
    reply: {"food": "banana", "serving_g": 118, "calories": 105, "protein_g": 1.3, "carbs_g": 27, "fat_g": 0.4}
  - call: get_nutrition(food="chicken breast")
    reply: {"food": "chicken breast", "serving_g": 100, "calories": 165, "protein_g": 31, "carbs_g": 0, "fat_g": 3.6}
  - call: calculate_bmi(weight_kg=72, height_cm=180)
    reply: {"weight_kg": 72, "height_cm": 180, "bmi": 22.2, "category": "normal"}
  - call: log_meal(meal="breakfast", food="oatmeal with berries")
    reply: {"entry_id": 7740913, "meal": "breakfast", "food": "oatmeal with berries", "calories": 245, "logged_at": "2026-01-07T07:38:24Z"}
---
version: 1
name: media-generation
episodes: independent
tools: {generate_image: Draw an image., transcribe: Turn speech into text., speak: Turn text into speech., caption_image: Describe a picture.}
steps:
  - call: generate_image(prompt="a red fox in tall grass")
    reply: {"id": "img_Vd83kQ", "prompt": "a red fox in tall grass", "url": "https://cdn.pixelforge.ai/img_Vd83kQ.png", "width": 1024, "height": 1024, "seed": 581937}
  - call: transcribe(file="standup.mp3")
    reply: {"file": "standup.mp3", "language": "en", "duration_s": 6.4, "text": "Yesterday I fixed the login bug, and today I am on reviews.", "confidence": 0.96}
  - call: speak(text="Your table is ready.", voice="nova")
    reply: {"audio_url": "https://audio.voxly.io/c41e9b7.mp3", "voice": "nova", "format": "mp3", "duration_s": 1.5}
  - call: caption_image(file="beach_trip.jpg")
    reply: {"file": "beach_trip.jpg", "caption": "Two children building a sandcastle by the sea", "tags": ["beach", "children", "sand"], "confidence": 0.91}
---
version: 1
name: address-book
episodes: independent
tools: {find_contact: Look up a contact., add_contact: Save a contact., verify_phone: Check a phone number.}
steps:
  - call: find_contact(name="Priya")
    reply: {"id": "c804417", "name": "Priya Raman", "email": "priya.raman@outlook.com", "phone": "+1 408 555 0163", "company": "Kestrel Labs"}
  - call: add_contact(name="Lars Eklund", email="lars@eklund.se")
    reply: {"id": "c291586", "name": "Lars Eklund", "email": "lars@eklund.se", "created_at": "2025-10-13T16:04:39Z"}
  - call: verify_phone(number="+447700900482")
    reply: {"number": "+447700900482", "valid": true, "country": "United Kingdom", "type": "mobile", "carrier": "Vodafone"}
  - call: find_contact(name="Garcia")
    reply: {"total": 2, "contacts": [{"name": "Elena Garcia", "email": "elena.g@icloud.com"}, {"name": "Mateo Garcia", "email": "mgarcia@solvia.es"}]}
---
version: 1
name: live-events
episodes: independent
tools: {find_events: Find concerts and games., buy_tickets: Buy tickets.}
steps:
  - call: find_events(city="Chicago", category="sports")
    reply: {"city": "Chicago", "events": [{"name": "Bulls vs Celtics", "venue": "United Center", "date": "2026-01-24"}, {"name": "Cubs vs Cardinals", "venue": "Wrigley Field", "date": "2026-05-09"}]}
  - call: buy_tickets(event="ev_60482", quantity=2)
    reply: {"confirmation": "TK-93HD7", "event": "ev_60482", "quantity": 2, "price_each": 64.5, "total": 129.0, "seats": ["F11", "F12"]}
  - call: find_events(city="London", category="jazz")
    reply: {"city": "London", "events": [{"name": "Late Night Trio", "venue": "Ronnie Scott's", "price_gbp": 35}, {"name": "Sunday Big Band", "venue": "Jazz Cafe", "price_gbp": 22}]}
  - call: buy_tickets(event="ev_11957", quantity=40)
    outcome: error
    reply: {"error": {"code": "ticket_limit", "message": "At most 8 tickets may be bought at once.", "status": 422}}
---
version: 1
name: service-metrics
episodes: independent
tools: {query_metric: Read a metric., search_logs: Search logs., create_alert: Add an alert.}
steps:
  - call: query_metric(service="auth", metric="latency")
    reply: {"service": "auth", "metric": "latency", "p50": 42, "p95": 187, "p99": 410, "unit": "ms"}
  - call: search_logs(service="payments", level="error")
    reply: {"service": "payments", "logs": [{"time": "2025-07-29T03:14:08Z", "message": "Connection pool exhausted"}, {"time": "2025-07-29T03:15:51Z", "message": "Gateway timed out after 30s"}]}
  - call: create_alert(metric="disk_used_percent", above=85)
    reply: {"id": 14820637, "metric": "disk_used_percent", "threshold": 85, "state": "ok", "notify": "#ops-alerts"}
  - call: query_metric(service="indexer", metric="cpu")
    reply: {"service": "indexer", "metric": "cpu", "avg": 61.4, "max": 93.8, "unit": "percent", "window": "1h"}
---
version: 1
name: expense-claims
episodes: independent
tools: {submit_expense: File an expense., get_report: Read an expense report., sales_tax: Work out tax.}
steps:
  - call: submit_expense(amount=46.80, merchant="Uber")
    reply: {"id": "EXP-20417", "amount": 46.8, "merchant": "Uber", "category": "Transport", "status": "pending_approval", "approver": "Dana Whitfield"}
  - call: get_report(id="RPT-5593")
    reply: {"id": "RPT-5593", "title": "Berlin sales conference", "total": 1284.35, "currency": "EUR", "status": "reimbursed", "paid_on": "2025-05-30"}
  - call: sales_tax(amount=200, country="DE")
    reply: {"country": "DE", "net": 200, "rate": 0.19, "tax": 38, "gross": 238}
  - call: submit_expense(amount=19.99, merchant="Adobe")
    reply: {"id": "EXP-38862", "amount": 19.99, "merchant": "Adobe", "category": "Software", "status": "approved", "submitted_at": "2026-03-04T11:19:02Z"}
---
version: 1
name: file-tools
episodes: independent
tools: {read_file: Read a file., write_file: Write a file., list_directory: List a folder., stat_file: File details., run_python: Run code.}
steps:
  - call: read_file(path="requirements.txt")
    reply: {"path": "requirements.txt", "content": "flask==3.1.0\nrequests==2.32.3\ngunicorn==23.0.0\n", "lines": 3}
  - call: write_file(path="notes/todo.md", content="Call the bank")
    reply: {"path": "notes/todo.md", "bytes_written": 13, "created": true}
  - call: list_directory(path="/home/maya/photos")
    reply: {"path": "/home/maya/photos", "entries": [{"name": "2025", "type": "directory"}, {"name": "IMG_4821.jpg", "type": "file", "size": 3482190}]}
  - call: stat_file(path="/var/log/syslog")
    reply: {"path": "/var/log/syslog", "size": 1837442, "owner": "syslog", "mode": "0640", "modified": "2025-08-18T06:25:43Z"}
  - call: run_python(code="print(sum(range(10)))")
    reply: {"stdout": "45\n", "stderr": "", "exit_code": 0, "duration_ms": 28}
  - call: read_file(path="config/missing.toml")
    outcome: error
    reply: {"error": {"code": "file_not_found", "message": "No such file: config/missing.toml", "status": 404}}
---
version: 1
name: pharmacy-desk
episodes: independent
tools: {drug_info: Describe a medicine., refill: Refill a prescription., find_doctor: Find a doctor.}
steps:
  - call: drug_info(name="ibuprofen")
    reply: {"name": "ibuprofen", "class": "NSAID", "brands": ["Advil", "Motrin"], "uses": ["pain", "fever"], "prescription_only": false}
  - call: refill(rx="RX-7204418")
    reply: {"rx": "RX-7204418", "drug": "Lisinopril 10 mg", "quantity": 30, "refills_left": 2, "ready_at": "2025-09-11T15:00:00-05:00", "copay": 8.0}
  - call: find_doctor(specialty="dermatology", city="Boston")
    reply: {"city": "Boston", "doctors": [{"name": "Dr. Alice Moreno", "next_slot": "2026-02-12T09:30"}, {"name": "Dr. Kevin Osei", "next_slot": "2026-02-17T14:15"}]}
  - call: drug_info(name="metformin")
    reply: {"name": "metformin", "class": "biguanide", "brands": ["Glucophage"], "uses": ["type 2 diabetes"], "prescription_only": true}
---
version: 1
name: world-statistics
episodes: independent
tools: {get_indicator: An economic figure., get_holidays: Public holidays., recent_quakes: Recent earthquakes.}
steps:
  - call: get_indicator(country="US", indicator="unemployment")
    reply: {"country": "US", "indicator": "unemployment", "value": 4.2, "unit": "percent", "period": "2025-04"}
  - call: get_holidays(country="FR", month="2026-07")
    reply: {"country": "FR", "month": "2026-07", "holidays": [{"date": "2026-07-14", "name": "Bastille Day"}]}
  - call: recent_quakes(region="Chile")
    reply: {"region": "Chile", "quakes": [{"magnitude": 5.1, "place": "42 km W of Coquimbo", "depth_km": 31}, {"magnitude": 4.4, "place": "68 km E of Calama", "depth_km": 112}]}
  - call: get_indicator(country="India", indicator="gdp_growth")
    reply: {"country": "India", "indicator": "gdp_growth", "value": 6.5, "unit": "percent", "period": "2025"}
  - call: get_holidays(country="GB", month="2025-12")
    reply: {"country": "GB", "month": "2025-12", "holidays": [{"date": "2025-12-25", "name": "Christmas Day"}, {"date": "2025-12-26", "name": "Boxing Day"}]}
---
version: 1
name: price-comparison
domain: search
episodes: independent
tools: {compare_prices: Prices across shops., get_reviews: Product reviews., get_specs: Product details.}
steps:
  - call: compare_prices(product="Sony WH-1000XM5")
    reply: {"product": "Sony WH-1000XM5", "currency": "USD", "offers": [{"shop": "Amazon", "price": 328.0}, {"shop": "Best Buy", "price": 349.99}]}
  - call: get_reviews(product="standing desk")
    reply: {"product": "standing desk", "rating": 4.4, "count": 1862, "reviews": [{"stars": 5, "text": "Sturdy and quiet."}, {"stars": 3, "text": "Took two hours to assemble."}]}
  - call: get_specs(product="MacBook Air 13")
    reply: {"product": "MacBook Air 13", "brand": "Apple", "chip": "M4", "memory_gb": 16, "weight_kg": 1.24, "price": 999}
  - call: compare_prices(product="AA batteries 12 pack")
    reply: {"product": "AA batteries 12 pack", "currency": "USD", "offers": [{"shop": "Walmart", "price": 9.47}, {"shop": "Target", "price": 10.79}]}
---
version: 1
name: pdf-tools
episodes: independent
tools: {merge_pdfs: Join PDFs., convert_file: Change a file's format., make_qr: Make a QR code., summarize: Summarize a document.}
steps:
  - call: merge_pdfs(files=["cover.pdf", "resume.pdf"])
    reply: {"output": "merged.pdf", "pages": 3, "size_kb": 412, "url": "https://files.docmill.io/8e2a71/merged.pdf"}
  - call: convert_file(file="proposal.docx", to="pdf")
    reply: {"job_id": "3f9d60b2-c817-4e5a-b294-71a5e0cd8643", "input": "proposal.docx", "output": "proposal.pdf", "status": "finished"}
  - call: make_qr(data="https://lumen.cafe/menu")
    reply: {"data": "https://lumen.cafe/menu", "image_url": "https://qr.docmill.io/Yt5nB2.png", "size_px": 512}
  - call: summarize(file="lease.pdf")
    reply: {"file": "lease.pdf", "pages": 11, "summary": "A 12-month lease at $1,850 a month, with 60 days' notice to leave."}
---
version: 1
name: ad-campaigns
episodes: independent
tools: {campaign_stats: Results of a campaign., keyword_ideas: Suggest keywords., set_budget: Set a daily budget.}
steps:
  - call: campaign_stats(name="Spring launch")
    reply: {"name": "Spring launch", "impressions": 84200, "clicks": 2105, "ctr": 0.025, "spend": 1473.5, "conversions": 96}
  - call: keyword_ideas(seed="yoga mat")
    reply: {"seed": "yoga mat", "keywords": [{"text": "non slip yoga mat", "volume": 14800, "cpc": 1.12}, {"text": "cork yoga mat", "volume": 6600, "cpc": 0.87}]}
  - call: set_budget(campaign="cmp_48107", daily=75)
    reply: {"campaign": "cmp_48107", "daily_budget": 75, "previous_budget": 50, "currency": "USD", "status": "active"}
  - call: set_budget(campaign="cmp_92635", daily=-10)
    outcome: error
    reply: {"error": {"code": "invalid_budget", "message": "The daily budget must be above zero.", "status": 400}}
---
version: 1
name: home-utilities
episodes: independent
tools: {get_bill: The latest bill., submit_reading: Send a meter reading., data_usage: Mobile data used., report_outage: Report a fault.}
steps:
  - call: get_bill(account="40-771392")
    reply: {"account": "40-771392", "period": "2025-10", "usage_kwh": 412, "amount_due": 78.28, "due_date": "2025-11-21"}
  - call: submit_reading(meter="G4K20816", value=5931)
    reply: {"meter": "G4K20816", "reading": 5931, "previous": 5847, "used": 84, "accepted": true}
  - call: data_usage(line="+13125550178")
    reply: {"line": "+13125550178", "used_gb": 13.6, "limit_gb": 20, "remaining_gb": 6.4, "resets_on": "2026-04-01"}
  - call: report_outage(zip="30307")
    reply: {"ticket": "OUT-661024", "zip": "30307", "customers_affected": 1240, "crew": "dispatched", "estimated_fix": "2025-06-17T21:30:00-04:00"}
---
version: 1
name: insurance-desk
episodes: independent
tools: {get_quote: Price a policy., file_claim: Open a claim., get_policy: Read a policy.}
steps:
  - call: get_quote(type="renters", zip="78704")
    reply: {"quote_id": "Q-8451207", "type": "renters", "monthly": 17.25, "coverage": 30000, "deductible": 500, "valid_until": "2025-08-27"}
  - call: file_claim(policy="AU-3390561", description="Cracked windshield")
    reply: {"claim_id": "CLM-2026-04178", "policy": "AU-3390561", "description": "Cracked windshield", "status": "under_review", "adjuster": "Ruth Okafor"}
  - call: get_policy(id="HO-7126844")
    reply: {"id": "HO-7126844", "type": "home", "holder": "Daniel Brandt", "annual_premium": 1432, "starts": "2025-03-01", "ends": "2026-03-01"}
---
version: 1
name: developer-forums
domain: search
episodes: independent
tools: {search_questions: Search programming questions., top_posts: Top posts in a community., get_profile: A member's profile.}
steps:
  - call: search_questions(query="python reverse list")
    reply: {"questions": [{"id": 3940128, "title": "How do I reverse a list in Python?", "votes": 1462}, {"id": 5846004, "title": "Why does reverse() return None?", "votes": 87}]}
  - call: top_posts(community="gardening")
    reply: {"community": "gardening", "posts": [{"title": "My first tomato harvest", "score": 4318, "comments": 152}, {"title": "What is eating my basil?", "score": 926, "comments": 71}]}
  - call: get_profile(username="kmarlowe")
    reply: {"username": "kmarlowe", "name": "Kate Marlowe", "location": "Toronto", "reputation": 12874, "joined": "2018-09-23"}
