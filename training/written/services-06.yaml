# Model-written training data: stateless replies to tools that have no description.
version: 1
name: assorted-lookups
episodes: independent
steps:
  - call: get_current_user()
    reply: {"id": "usr_8Dk41p", "name": "Jordan Ellis", "email": "jordan@ellis.dev", "timezone": "America/Chicago", "plan": "pro"}
  - call: get_product(sku="MUG-BLU-12")
    reply: {"sku": "MUG-BLU-12", "name": "Blue ceramic mug, 12 oz", "price": 16.5, "currency": "USD", "in_stock": 84}
  - call: get_article(id=9172)
    reply: {"id": 9172, "title": "How cities are rethinking street parking", "author": "Miriam Adler", "published": "2025-06-19", "reading_min": 7}
  - call: get_team(name="platform")
    reply: {"name": "platform", "lead": "Anders Holm", "members": 9, "channel": "#team-platform"}
  - call: get_project(id="prj_204")
    reply: {"id": "prj_204", "name": "Billing migration", "owner": "Tanya Iyer", "progress_pct": 65, "due": "2026-05-29"}
  - call: get_notifications(unread=true)
    reply: {"unread": 2, "notifications": [{"type": "mention", "text": "Sara mentioned you in Design review"}, {"type": "reminder", "text": "Your timesheet is due today"}]}
  - call: get_usage(period="2025-10")
    reply: {"period": "2025-10", "requests": 184207, "limit": 250000, "errors": 312, "cost_usd": 36.84}
  - call: get_membership(id="GY-5108")
    reply: {"id": "GY-5108", "name": "Callum Reid", "plan": "Off-peak", "monthly_fee": 29, "renews": "2026-02-01"}
  - call: get_warranty(serial="WX82K1047")
    reply: {"serial": "WX82K1047", "product": "Bosch Series 4 dishwasher", "purchased": "2025-01-18", "expires": "2027-01-18", "covered": true}
  - call: get_permit(number="BP-2025-3391")
    reply: {"number": "BP-2025-3391", "work": "Roof replacement", "address": "812 Alder Street", "status": "approved", "issued": "2025-07-07"}
  - call: get_language(code="pt")
    reply: {"code": "pt", "name": "Portuguese", "native_name": "Português", "script": "Latin", "countries": ["Brazil", "Portugal", "Angola"]}
  - call: get_horoscope(sign="leo")
    reply: {"sign": "leo", "date": "2025-08-03", "text": "A bold idea finds a willing listener today.", "lucky_number": 7}
  - call: get_contract(id="CT-8820")
    reply: {"id": "CT-8820", "party": "Meridian Logistics", "value": 96000, "starts": "2025-04-01", "ends": "2026-03-31", "auto_renew": true}
  - call: get_device_info(id="ios-77c1")
    reply: {"id": "ios-77c1", "model": "iPhone 15", "os": "iOS 18.5", "storage_gb": 128, "last_seen": "2025-07-01T21:36:18Z"}
  - call: get_system_info()
    reply: {"hostname": "app-prod-03", "os": "Debian 12", "cpus": 8, "memory_gb": 32, "uptime_days": 47}
  - call: get_lease(unit="4B")
    reply: {"unit": "4B", "tenant": "Naomi Fields", "rent": 1725, "deposit": 1725, "ends": "2026-08-31"}
  - call: get_sprint(board="Mobile")
    reply: {"board": "Mobile", "sprint": "Sprint 42", "points_done": 21, "points_total": 34, "ends": "2025-11-14"}
  - call: get_lab_result(test="hemoglobin")
    reply: {"test": "hemoglobin", "value": 13.8, "unit": "g/dL", "range": "12.0-15.5", "flag": "normal", "collected": "2026-01-21"}
  - call: get_crop(name="wheat")
    reply: {"name": "wheat", "field": "North 40", "hectares": 16.2, "sown": "2025-10-06", "expected_yield_t": 128}
  - call: get_tax_return(year=2024)
    reply: {"year": 2024, "status": "accepted", "income": 78400, "refund": 1236, "filed": "2025-03-09"}
  - call: get_pension(member="PN-66310")
    reply: {"member": "PN-66310", "balance": 84920.75, "monthly_contribution": 410, "fund": "Balanced Growth", "return_pct": 6.8}
  - call: get_dataset(name="iris")
    reply: {"name": "iris", "rows": 150, "features": 4, "classes": ["setosa", "versicolor", "virginica"]}
  - call: get_http_status(code=418)
    reply: {"code": 418, "name": "I'm a teapot", "class": "client error"}
  - call: get_artist(name="Radiohead")
    reply: {"name": "Radiohead", "country": "United Kingdom", "formed": 1985, "genre": "Alternative rock", "albums": ["OK Computer", "Kid A"]}
  - call: get_server_status(name="eu-game-2")
    reply: {"name": "eu-game-2", "online": true, "players": 37, "capacity": 64, "ping_ms": 28}
  - call: get_author(name="Toni Morrison")
    reply: {"name": "Toni Morrison", "born": 1931, "nationality": "American", "books": ["Beloved", "Song of Solomon", "Sula"]}
  - call: get_project(id="")
    outcome: error
    reply: {"error": {"code": "missing_id", "message": "A project id is required.", "status": 400}}
---
version: 1
name: assorted-actions
episodes: independent
steps:
  - call: create_user(name="Fatima Noor", email="fatima@zenith.pk")
    reply: {"id": 70318, "name": "Fatima Noor", "email": "fatima@zenith.pk", "role": "member", "created_at": "2025-05-07T06:49:13Z"}
  - call: create_event(title="Design review", date="2026-04-08")
    reply: {"id": "evt_m5Qa92", "title": "Design review", "date": "2026-04-08", "organizer": "nils@formhaus.co", "status": "confirmed"}
  - call: create_ticket(subject="VPN keeps dropping")
    reply: {"id": "INC0048217", "subject": "VPN keeps dropping", "priority": "medium", "group": "Network", "status": "new"}
  - call: send_message(to="Leo", text="Running ten minutes late")
    reply: {"message_id": "msg_7Gt3xV", "to": "Leo", "status": "delivered", "sent_at": "2025-09-24T08:51:06Z"}
  - call: update_profile(city="Montreal")
    reply: {"id": "u_92644", "name": "Camille Roy", "city": "Montreal", "updated_at": "2026-02-08T13:27:59Z"}
  - call: archive_project(name="Holiday campaign")
    reply: {"name": "Holiday campaign", "archived": true, "tasks": 46, "archived_at": "2026-01-06T10:15:32Z"}
  - call: upload_file(name="budget-2026.xlsx")
    reply: {"id": "file_Bn74Lr", "name": "budget-2026.xlsx", "size": 48712, "url": "https://files.stashly.com/Bn74Lr"}
  - call: approve_request(id="REQ-1187")
    reply: {"id": "REQ-1187", "status": "approved", "approved_by": "Gwen Harper", "approved_at": "2025-08-14T15:43:20Z"}
  - call: add_bookmark(url="https://doc.rust-lang.org/book")
    reply: {"id": 551904, "url": "https://doc.rust-lang.org/book", "title": "The Rust Programming Language", "tags": ["rust", "programming"]}
  - call: restart_service(name="scheduler")
    reply: {"name": "scheduler", "status": "running", "pid": 20841, "downtime_s": 3.2}
  - call: send_flowers(to="Aunt Bea", bouquet="tulips")
    reply: {"id": "FL-302758", "to": "Aunt Bea", "bouquet": "tulips", "total": 44.95, "delivery": "2026-03-20"}
  - call: book_lesson(subject="Spanish", time="2025-10-02T18:00")
    reply: {"id": "ls_48Ke", "subject": "Spanish", "tutor": "Pilar Ortega", "time": "2025-10-02T18:00", "price": 24}
  - call: rate_driver(trip="t_90233", stars=5)
    reply: {"trip": "t_90233", "driver": "Emeka", "stars": 5, "new_average": 4.91}
  - call: create_coupon(code="WELCOME15", percent=15)
    reply: {"id": "cpn_X2r8", "code": "WELCOME15", "percent_off": 15, "times_used": 0, "expires": "2025-12-31"}
  - call: merge_contacts(keep=418, drop=977)
    reply: {"kept": 418, "removed": 977, "name": "Simon Achterberg", "fields_merged": ["phone", "company"]}
  - call: start_sprinkler(zone="front lawn", minutes=15)
    reply: {"zone": "front lawn", "running": true, "minutes": 15, "stops_at": "2025-07-19T06:15:00Z"}
  - call: unsubscribe(email="rhea@fastmail.com")
    reply: {"email": "rhea@fastmail.com", "list": "Weekly digest", "status": "unsubscribed"}
  - call: generate_report(type="sales", month="2025-12")
    reply: {"id": "rep_6Vj30", "type": "sales", "month": "2025-12", "pages": 9, "url": "https://app.tallyho.io/reports/6Vj30.pdf"}
  - call: rent_storage(size="10x10")
    reply: {"unit": "C-214", "size": "10x10", "monthly": 129, "gate_code": "48196", "starts": "2026-05-01"}
  - call: revoke_session(id="sess_a91f")
    reply: {"id": "sess_a91f", "device": "Chrome on Windows", "location": "Warsaw, Poland", "revoked": true}
  - call: add_flashcard(front="der Hund", back="the dog")
    reply: {"id": 1748203, "deck": "German", "front": "der Hund", "back": "the dog", "next_review": "2025-05-26"}
  - call: send_postcard(to="Ola Nordmann", city="Bergen")
    reply: {"id": "psc_d47b1e", "to": "Ola Nordmann", "city": "Bergen", "cost": 1.85, "arrives": "2025-08-21"}
  - call: register_attendee(name="Zoe Kim", event="DataConf")
    reply: {"registration": "DC-7F3K", "name": "Zoe Kim", "event": "DataConf", "pass": "Standard", "paid": 349}
  - call: rate_driver(trip="t_11874", stars=9)
    outcome: error
    reply: {"error": {"code": "invalid_rating", "message": "A rating must be from 1 to 5 stars.", "status": 422}}
---
version: 1
name: assorted-lists
episodes: independent
steps:
  - call: list_users(limit=2)
    reply: {"users": [{"id": 101, "name": "Adrian Cole"}, {"id": 102, "name": "Bea Lindgren"}], "total": 58, "next_page": 2}
  - call: list_projects()
    reply: {"projects": [{"name": "Customer portal", "status": "active"}, {"name": "Data cleanup", "status": "on_hold"}], "total": 2}
  - call: list_categories()
    reply: {"categories": ["Electronics", "Home and garden", "Toys"], "count": 3}
  - call: list_repositories(owner="mdiaz")
    reply: {"owner": "mdiaz", "repositories": [{"name": "dotfiles", "language": "Shell", "stars": 14}, {"name": "tinygraph", "language": "Go", "stars": 392}]}
  - call: list_meetings(date="2025-06-10")
    reply: {"date": "2025-06-10", "meetings": [{"time": "09:15", "title": "Stand-up"}, {"time": "14:00", "title": "Budget planning"}]}
  - call: list_devices()
    reply: {"devices": [{"name": "Hallway camera", "online": true}, {"name": "Bedroom lamp", "online": false}], "count": 2}
  - call: list_invoices(status="overdue")
    reply: {"invoices": [{"number": "INV-1042", "client": "Harlow & Co", "amount": 2400}, {"number": "INV-1057", "client": "Bluefin Media", "amount": 780}], "total_due": 3180}
  - call: search_books(topic="habits")
    reply: {"topic": "habits", "books": [{"title": "Atomic Habits", "author": "James Clear"}, {"title": "The Power of Habit", "author": "Charles Duhigg"}]}
  - call: search_restaurants(city="Naples", cuisine="pizza")
    reply: {"city": "Naples", "restaurants": [{"name": "Da Michele", "rating": 4.4}, {"name": "Starita", "rating": 4.6}]}
  - call: search_news(query="electric cars")
    reply: {"articles": [{"title": "Battery prices fall to a new low", "published": "2025-12-09"}, {"title": "Fast chargers reach rural roads", "published": "2025-12-07"}], "total": 1840}
  - call: search_videos(query="sourdough starter")
    reply: {"videos": [{"id": "sT8pQ2vLk4E", "title": "A starter in seven days", "views": 2104500}, {"id": "Hc1mZ9wYb0U", "title": "Why your starter won't rise", "views": 386200}]}
  - call: search_freelancers(skill="illustration")
    reply: {"skill": "illustration", "freelancers": [{"name": "Noemi Varga", "hourly": 45}, {"name": "Taro Ishii", "hourly": 60}]}
  - call: search_grants(field="education")
    reply: {"field": "education", "grants": [{"title": "Rural literacy fund", "amount": 50000}, {"title": "Girls in science award", "amount": 15000}]}
  - call: trending_topics(country="CA")
    reply: {"country": "CA", "topics": [{"name": "Blue Jays", "posts": 84100}, {"name": "Interest rates", "posts": 12600}]}
  - call: recommend_films(like="Inception")
    reply: {"like": "Inception", "films": [{"title": "Interstellar", "year": 2014}, {"title": "The Matrix", "year": 1999}]}
  - call: find_atms(near="Union Square")
    reply: {"near": "Union Square", "atms": [{"bank": "Chase", "distance_m": 90}, {"bank": "Citibank", "distance_m": 260}]}
  - call: list_versions(document="Privacy policy")
    reply: {"document": "Privacy policy", "versions": [{"number": 4, "saved": "2026-01-12"}, {"number": 3, "saved": "2025-06-30"}]}
  - call: top_customers(year=2025)
    reply: {"year": 2025, "customers": [{"name": "Orion Freight", "revenue": 412000}, {"name": "Maple Health", "revenue": 287500}]}
  - call: search_books(topic="zzqx")
    reply: {"topic": "zzqx", "books": [], "total": 0}
  - call: list_users(limit=-1)
    outcome: error
    reply: {"error": {"code": "invalid_limit", "message": "limit must be between 1 and 100.", "status": 400}}
---
version: 1
name: assorted-calculations
episodes: independent
steps:
  - call: compound_interest(principal=1000, rate=0.05, years=2)
    reply: {"principal": 1000, "rate": 0.05, "years": 2, "interest": 102.5, "balance": 1102.5}
  - call: circle_area(radius=5)
    reply: {"radius": 5, "area": 78.54, "circumference": 31.42}
  - call: describe_numbers(values=[2, 4, 9])
    reply: {"count": 3, "min": 2, "max": 9, "mean": 5, "median": 4}
  - call: is_prime(n=91)
    reply: {"n": 91, "prime": false, "factors": [7, 13]}
  - call: solve(equation="2x + 6 = 14")
    reply: {"equation": "2x + 6 = 14", "variable": "x", "solution": 4}
  - call: count_words(text="To be or not to be")
    reply: {"words": 6, "unique": 4, "characters": 18}
  - call: running_pace(km=10, minutes=50)
    reply: {"km": 10, "minutes": 50, "pace_per_km": "5:00", "speed_kmh": 12}
  - call: paint_needed(area_m2=40, coats=2)
    reply: {"area_m2": 40, "coats": 2, "litres": 8, "cans": 2}
  - call: carbon_footprint(mode="car", km=100)
    reply: {"mode": "car", "km": 100, "co2_kg": 17.1}
  - call: password_strength(password="summer2025")
    reply: {"score": 1, "rating": "weak", "advice": "Avoid common words and years."}
  - call: parse_address(text="350 Fifth Ave, New York, NY 10118")
    reply: {"number": "350", "street": "Fifth Ave", "city": "New York", "state": "NY", "zip": "10118"}
  - call: classify_intent(text="I can't log in")
    reply: {"intent": "login_problem", "confidence": 0.95, "route_to": "technical_support"}
  - call: convert_shoe_size(us_men=10)
    reply: {"us_men": 10, "uk": 9, "eu": 44, "cm": 28}
  - call: weekday(date="2026-01-01")
    reply: {"date": "2026-01-01", "weekday": "Thursday", "week": 1}
  - call: subnet(cidr="10.4.0.0/24")
    reply: {"cidr": "10.4.0.0/24", "netmask": "255.255.255.0", "first": "10.4.0.1", "last": "10.4.0.254", "hosts": 254}
  - call: to_roman(n=2026)
    reply: {"n": 2026, "roman": "MMXXVI"}
  - call: discount(price=250, percent=30)
    reply: {"price": 250, "percent": 30, "saving": 75, "final_price": 175}
  - call: circle_area(radius=-2)
    outcome: error
    reply: {"error": {"code": "invalid_radius", "message": "The radius cannot be negative.", "status": 400}}
