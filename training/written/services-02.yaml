# Model-written training data: stateless replies from everyday services.
version: 1
name: property-listings
domain: search
episodes: independent
tools:
  search_homes: Search homes.
  estimate_value: Estimate a home's price.
steps:
  - call: search_homes(city="Portland", bedrooms=3)
    reply: {"city": "Portland", "total": 284, "homes": [{"address": "4718 SE Woodward St", "price": 612500, "sqft": 1740}, {"address": "936 N Farragut St", "price": 529900, "sqft": 1385}]}
  - call: estimate_value(address="27 Larch Road, Bristol")
    reply: {"address": "27 Larch Road, Bristol", "estimate": 438000, "range": {"low": 411000, "high": 467000}, "currency": "GBP", "confidence": "medium"}
  - call: search_homes(city="Berlin", rent=true)
    reply: {"city": "Berlin", "homes": [{"district": "Neukölln", "rooms": 2, "sqm": 58, "rent_eur": 1045}, {"district": "Pankow", "rooms": 3, "sqm": 81, "rent_eur": 1520}]}
  - call: search_homes(city="Austin", min_price=900000, max_price=400000)
    outcome: error
    reply: {"error": {"code": "invalid_price_range", "message": "min_price 900000 is above max_price 400000.", "status": 400}}
---
version: 1
name: error-monitor
episodes: independent
tools:
  list_errors: Recent errors in a project.
  resolve_error: Mark an error resolved.
steps:
  - call: list_errors(project="checkout-web")
    reply: {"project": "checkout-web", "errors": [{"id": "CW-4F2", "title": "TypeError: cart is undefined", "events": 318}, {"id": "CW-3Z9", "title": "ChunkLoadError: loading chunk 14 failed", "events": 27}]}
  - call: resolve_error(id="API-9K1", release="3.18.2")
    reply: {"id": "API-9K1", "status": "resolved", "release": "3.18.2", "first_seen": "2025-08-04T22:17:30Z", "resolved_at": "2025-08-06T09:48:12Z"}
  - call: list_errors(project="etl-python")
    reply: {"project": "etl-python", "errors": [{"id": "EP-71B", "title": "KeyError: 'region'", "events": 9}, {"id": "EP-6TD", "title": "TimeoutError in load_batch", "events": 142}]}
---
version: 1
name: on-call
episodes: independent
tools:
  get_on_call: Who is on call.
  open_incident: Page a team.
steps:
  - call: get_on_call(team="database")
    reply: {"team": "database", "name": "Pavel Horak", "email": "pavel.horak@lumora.io", "level": 1, "until": "2025-10-20T08:00:00Z"}
  - call: open_incident(title="Queue backlog above 50k", severity="high")
    reply: {"id": "Q2V8XK4RD7", "title": "Queue backlog above 50k", "severity": "high", "status": "triggered", "paged": "Anjali Rao", "url": "https://lumora.pagerduty.com/incidents/Q2V8XK4RD7"}
  - call: get_on_call(team="mobile")
    reply: {"team": "mobile", "name": "Chloe Dubois", "email": "chloe.dubois@ferrow.app", "level": 2, "until": "2026-01-12T17:00:00Z"}
---
version: 1
name: video-platform
domain: search
episodes: independent
tools:
  searchVideos: Search videos.
  getChannel: Describe a channel.
steps:
  - call: searchVideos(q="fix a bike puncture")
    reply: {"totalResults": 48210, "items": [{"videoId": "r8TnK2_wLq4", "title": "Patch an inner tube in 5 minutes", "views": 913402}, {"videoId": "Zc61mHxe-Pk", "title": "Roadside flat repair without levers", "views": 57836}]}
  - call: getChannel(handle="@tinyworkshop")
    reply: {"channelId": "UCk4Jw9bR2xTf7Nq", "title": "Tiny Workshop", "subscribers": 184000, "videoCount": 237, "url": "https://www.youtube.com/@tinyworkshop"}
  - call: searchVideos(q="linear algebra", maxResults=2)
    reply: {"items": [{"title": "Eigenvectors, drawn out", "duration": "PT17M16S"}, {"title": "Matrix multiplication from scratch", "duration": "PT9M42S"}], "nextPageToken": "CAIQAA"}
  - call: searchVideos(q="jazz piano", maxResults=-3)
    outcome: error
    reply: {"error": {"code": "invalid_parameter", "message": "maxResults must be between 1 and 50; got -3.", "status": 400}}
---
version: 1
name: crypto-prices
episodes: independent
tools:
  get_price: Price of a coin.
  get_gas: Current network fees.
steps:
  - call: get_price(coin="bitcoin", vs="usd")
    reply: {"coin": "bitcoin", "symbol": "BTC", "price": 67214.38, "currency": "usd", "change_24h": -1.73, "updated_at": "2024-10-21T15:42:10Z"}
  - call: get_price(coin="solana", vs="eur")
    reply: {"coin": "solana", "symbol": "SOL", "price": 138.52, "currency": "eur", "change_24h": 4.09, "updated_at": "2025-05-06T07:19:55Z"}
  - call: get_gas(network="ethereum")
    reply: {"network": "ethereum", "block": 21483907, "unit": "gwei", "fees": {"slow": 7.4, "standard": 8.9, "fast": 12.1}}
---
version: 1
name: e-signature
episodes: independent
tools:
  send_envelope: Send a document to sign.
  get_envelope: Check a signing.
steps:
  - call: send_envelope(document="nda.pdf", signer="Elif Kaya")
    reply: {"envelope_id": "6b1f84d2-93ae-4c07-b5e8-2d70f9a3c641", "document": "nda.pdf", "signer": "Elif Kaya", "status": "sent", "sent_on": "2025-03-12", "expires_on": "2025-04-11"}
  - call: get_envelope(id="env_R5tq80Mz")
    reply: {"id": "env_R5tq80Mz", "subject": "Consulting agreement", "status": "partially_signed", "signers": [{"name": "Tom Adeyemi", "signed_on": "2024-11-19"}, {"name": "Ruth Lindqvist", "signed_on": null}]}
  - call: send_envelope(document="offer-letter.pdf", signers=[])
    outcome: error
    reply: {"error": {"code": "no_signers", "message": "An envelope needs at least one signer.", "status": 422}}
---
version: 1
name: fitness-tracker
episodes: independent
tools:
  log_workout: Record a workout.
  get_day: Activity on a day.
  get_sleep: Sleep on a night.
steps:
  - call: log_workout(type="run", km=8, minutes=44)
    reply: {"id": 11938402756, "type": "run", "km": 8, "minutes": 44, "pace": "5:30/km", "kcal": 547}
  - call: get_day(date="2025-06-21")
    reply: {"date": "2025-06-21", "steps": 11483, "distance_km": 8.6, "active_minutes": 74, "resting_heart_rate": 58}
  - call: get_sleep(date="2024-12-03")
    reply: {"date": "2024-12-03", "asleep_at": "23:18", "awake_at": "06:52", "stages_min": {"deep": 81, "rem": 104, "light": 243}, "score": 82}
  - call: log_workout(type="swim", km=1.5, minutes=-20)
    outcome: error
    reply: {"error": {"code": "invalid_duration", "message": "minutes must be positive; got -20.", "status": 422}}
---
version: 1
name: encyclopedia
domain: search
episodes: independent
tools:
  get_summary: Summary of an article.
  search_articles: Search articles.
steps:
  - call: get_summary(title="Photosynthesis")
    reply: {"title": "Photosynthesis", "extract": "The process by which plants use light to turn water and carbon dioxide into sugar and oxygen.", "lang": "en", "url": "https://en.wikipedia.org/wiki/Photosynthesis"}
  - call: get_summary(title="Ada Lovelace")
    reply: {"title": "Ada Lovelace", "description": "English mathematician (1815-1852)", "extract": "She wrote an early program for Babbage's Analytical Engine.", "url": "https://en.wikipedia.org/wiki/Ada_Lovelace"}
  - call: search_articles(query="Roman engineering")
    reply: {"query": "Roman engineering", "hits": 6392, "articles": [{"title": "Roman aqueduct", "words": 8714}, {"title": "Roman concrete", "words": 2935}, {"title": "Pont du Gard", "words": 4108}]}
  - call: get_summary(title="Lake Baikal")
    reply: {"title": "Lake Baikal", "extract": "A rift lake in southern Siberia, and the deepest lake on Earth.", "coordinates": {"lat": 53.5, "lon": 108.0}, "url": "https://en.wikipedia.org/wiki/Lake_Baikal"}
---
version: 1
name: vehicle-data
episodes: independent
tools:
  get_specs: Specifications of a car.
  decode_vin: Decode a VIN.
steps:
  - call: get_specs(make="Toyota", model="Prius", year=2024)
    reply: {"make": "Toyota", "model": "Prius", "year": 2024, "fuel": "hybrid", "horsepower": 194, "mpg_combined": 57, "seats": 5}
  - call: decode_vin(vin="WVWZZZAUZJW184627")
    reply: {"vin": "WVWZZZAUZJW184627", "make": "Volkswagen", "model": "Golf", "year": 2018, "body": "hatchback", "plant": "Wolfsburg"}
  - call: decode_vin(vin="1HGCM82")
    outcome: error
    reply: {"error": {"code": "invalid_vin", "message": "A VIN has 17 characters; 1HGCM82 has 7.", "status": 400}}
  - call: get_specs(make="Nissan", model="Leaf", year=2022)
    reply: {"make": "Nissan", "model": "Leaf", "year": 2022, "fuel": "electric", "battery_kwh": 40, "range_mi": 149}
---
version: 1
name: ev-charging
episodes: independent
tools:
  find_chargers: Find charging points.
  start_session: Start charging.
steps:
  - call: find_chargers(city="Rotterdam")
    reply: {"city": "Rotterdam", "stations": [{"name": "Blaak Garage", "kw": 22, "free": 5, "eur_per_kwh": 0.47}, {"name": "Kralingse Zoom", "kw": 150, "free": 1, "eur_per_kwh": 0.69}]}
  - call: start_session(charger="NO-OSL-4471", connector="CCS")
    reply: {"session_id": "cs_4Wd9hE2p", "charger": "NO-OSL-4471", "connector": "CCS", "power_kw": 118.4, "battery_percent": 23, "started_at": "2026-02-14T11:06:41Z"}
  - call: find_chargers(city="San Diego", min_kw=100)
    reply: {"city": "San Diego", "stations": [{"name": "Mission Valley Mall", "kw": 350, "free": 2}, {"name": "Harbor Drive", "kw": 150, "free": 0}]}
---
version: 1
name: feature-flags
episodes: independent
tools:
  setFlag: Change a rollout.
  evaluateFlag: Value of a flag for a user.
steps:
  - call: setFlag(key="new-onboarding", percent=15)
    reply: {"key": "new-onboarding", "enabled": true, "rolloutPercent": 15, "version": 8, "updatedAt": "2025-07-01T13:24:56Z"}
  - call: evaluateFlag(key="checkout-layout", userId="u_59027")
    reply: {"key": "checkout-layout", "userId": "u_59027", "variation": "single-page", "reason": "RULE_MATCH", "inExperiment": true}
  - call: setFlag(key="fast-search", percent=140)
    outcome: error
    reply: {"error": {"code": "invalid_percentage", "message": "percent must be from 0 to 100; got 140.", "status": 422}}
---
version: 1
name: food-delivery
episodes: independent
tools:
  search_restaurants: Find places that deliver.
  place_order: Order food.
steps:
  - call: search_restaurants(query="ramen")
    reply: {"query": "ramen", "restaurants": [{"name": "Menya Kaze", "rating": 4.7, "eta_min": 32, "fee": 2.49}, {"name": "Broth & Bowl", "rating": 4.3, "eta_min": 21, "fee": 0.99}]}
  - call: place_order(restaurant="Taqueria Lupita", items=["al pastor taco", "horchata"])
    reply: {"order_id": "8C4F-27A1", "restaurant": "Taqueria Lupita", "items": [{"name": "al pastor taco", "price": 4.25}, {"name": "horchata", "price": 3.5}], "subtotal": 7.75, "status": "preparing"}
  - call: search_restaurants(query="Ethiopian", open_now=true)
    reply: {"count": 2, "restaurants": [{"name": "Addis Table", "popular": "Doro wat", "rating": 4.8}, {"name": "Little Lalibela", "popular": "Veggie combo", "rating": 4.5}]}
---
version: 1
name: hr-system
episodes: independent
tools:
  get_employee: Fetch an employee.
  request_leave: Ask for time off.
  get_payslip: Fetch a payslip.
steps:
  - call: get_employee(id="EMP-20684")
    reply: {"id": "EMP-20684", "name": "Sipho Dlamini", "email": "sipho.dlamini@corvane.com", "title": "Procurement Manager", "department": "Operations", "hired": "2024-03-18"}
  - call: request_leave(from="2025-08-11", to="2025-08-15")
    reply: {"request_id": "LV-73925", "from": "2025-08-11", "to": "2025-08-15", "working_days": 5, "status": "pending", "approver": "Hannah Brooks"}
  - call: get_payslip(employee="EMP-11352", month="2025-09")
    reply: {"employee": "EMP-11352", "month": "2025-09", "gross": 4380.0, "deductions": 1126.4, "net": 3253.6, "paid_on": "2025-09-26"}
  - call: get_payslip(employee="EMP-30917", month="2025-13")
    outcome: error
    reply: {"error": {"code": "invalid_month", "message": "2025-13 is not a valid month.", "status": 400}}
---
version: 1
name: stock-photos
domain: search
episodes: independent
tools:
  search_photos: Search photos.
  get_photo: Describe a photo.
steps:
  - call: search_photos(query="foggy forest")
    reply: {"total": 7361, "photos": [{"id": "Kx3vB9qLm0s", "alt": "Pine trees fading into mist", "likes": 842}, {"id": "u7Ye-Td41Wc", "alt": "A muddy trail at dawn", "likes": 119}]}
  - call: get_photo(id="Hn52pRz8aQe")
    reply: {"id": "Hn52pRz8aQe", "alt": "Red tram on a cobbled street", "width": 5472, "height": 3648, "photographer": "Joana Reis", "url": "https://unsplash.com/photos/Hn52pRz8aQe"}
  - call: search_photos(query="office desk", orientation="portrait")
    reply: {"total": 2094, "photos": [{"alt": "Laptop beside a cup of tea", "width": 3024, "height": 4032}, {"alt": "Notebook under a lamp", "width": 4000, "height": 6000}]}
---
version: 1
name: tls-certificates
episodes: independent
tools:
  inspect: Inspect a site's certificate.
  issue: Issue a certificate.
steps:
  - call: inspect(host="shop.wrenfield.com")
    reply: {"host": "shop.wrenfield.com", "issuer": "Let's Encrypt R11", "not_before": "2025-01-14", "not_after": "2025-04-14", "protocol": "TLSv1.3", "trusted": true}
  - call: issue(domain="api.sablework.net")
    reply: {"id": "crt_Pv82kXn4", "domain": "api.sablework.net", "status": "pending_validation", "challenge": {"type": "dns-01", "record": "_acme-challenge.api.sablework.net"}}
  - call: issue(domain="localhost")
    outcome: error
    reply: {"error": {"code": "invalid_domain", "message": "A public certificate cannot be issued for localhost.", "status": 422}}
---
version: 1
name: news-wire
domain: search
episodes: independent
tools:
  search_news: Search articles.
  top_headlines: Leading stories in a section.
steps:
  - call: search_news(query="offshore wind")
    reply: {"total": 412, "articles": [{"title": "North Sea auction draws record bids", "published": "2025-09-17"}, {"title": "Turbine makers warn of cable shortage", "published": "2025-09-15"}]}
  - call: top_headlines(section="business")
    reply: {"section": "business", "articles": [{"title": "Central bank holds rates for a third month", "source": "Market Ledger"}, {"title": "Grocery chain to open 40 new stores", "source": "Trade Daily"}]}
  - call: search_news(query="school meals", from="2024-05-01")
    reply: {"total": 67, "articles": [{"title": "Council extends free lunches through summer", "published": "2024-06-11"}, {"title": "Cooks put local produce on the menu", "published": "2024-05-23"}]}
---
version: 1
name: subscription-billing
episodes: independent
tools:
  subscribe: Start a plan.
  cancel_subscription: End a plan.
  create_coupon: Make a coupon.
steps:
  - call: subscribe(customer="cus_Ht59bQ", plan="team-monthly", seats=6)
    reply: {"id": "sub_1Rk7eWz3Nc", "plan": "team-monthly", "seats": 6, "unit_price": 14, "total": 84, "period": {"start": "2025-02-09", "end": "2025-03-09"}}
  - call: cancel_subscription(id="sub_9Lm2xGa6Yd")
    reply: {"id": "sub_9Lm2xGa6Yd", "status": "cancelled", "cancelled_on": "2024-10-17", "access_until": "2024-11-03", "refund": null}
  - call: create_coupon(code="AUTUMN20", percent_off=20)
    reply: {"id": "cpn_e4Tb71", "code": "AUTUMN20", "percent_off": 20, "duration": "once", "times_redeemed": 0, "valid": true}
  - call: subscribe(customer="cus_Bw03nK", plan="pro-yearly", seats=0)
    outcome: error
    reply: {"error": {"code": "invalid_quantity", "message": "A subscription needs at least one seat.", "status": 422}}
---
version: 1
name: football-data
episodes: independent
tools:
  get_club: Describe a club.
  get_match: Result of a match.
steps:
  - call: get_club(name="Ajax")
    reply: {"name": "AFC Ajax", "city": "Amsterdam", "founded": 1900, "stadium": "Johan Cruijff ArenA", "league": "Eredivisie"}
  - call: get_match(id=497315)
    reply: {"id": 497315, "home": "Brentford", "away": "Everton", "score": {"home": 1, "away": 1}, "status": "finished", "attendance": 17082}
  - call: get_club(name="Boca Juniors")
    reply: {"name": "Boca Juniors", "city": "Buenos Aires", "founded": 1905, "stadium": "La Bombonera", "colours": ["blue", "gold"]}
---
version: 1
name: video-meetings
episodes: independent
tools:
  createMeeting: Schedule a call.
  getRecording: Fetch a recording.
steps:
  - call: createMeeting(topic="Quarterly roadmap", duration=50)
    reply: {"id": 84729103658, "topic": "Quarterly roadmap", "duration": 50, "joinUrl": "https://zoom.us/j/84729103658", "passcode": "r7Kd2x"}
  - call: getRecording(meetingId=91560377214)
    reply: {"meetingId": 91560377214, "topic": "Supplier kickoff", "startTime": "2025-04-23T14:01:27Z", "endTime": "2025-04-23T14:39:02Z", "sizeMb": 218.6, "hasTranscript": true}
  - call: createMeeting(topic="Spanish lesson", timezone="Europe/Atlantis")
    outcome: error
    reply: {"error": {"code": "invalid_timezone", "message": "Europe/Atlantis is not a known time zone.", "status": 400}}
---
version: 1
name: web-analytics
episodes: independent
tools:
  get_traffic: Visits to a site.
  top_pages: Most viewed pages.
steps:
  - call: get_traffic(site="fernhill.org", period="7d")
    reply: {"site": "fernhill.org", "period": "7d", "visitors": 4827, "pageviews": 13094, "bounce_rate": 0.46, "avg_visit_s": 112}
  - call: top_pages(site="plotkit.dev", limit=3)
    reply: {"site": "plotkit.dev", "pages": [{"path": "/", "views": 20913}, {"path": "/docs/quickstart", "views": 8462}, {"path": "/pricing", "views": 3178}]}
  - call: get_traffic(site="knitwithnora.com", period="30d")
    reply: {"site": "knitwithnora.com", "period": "30d", "visitors": 936, "pageviews": 2281, "top_source": "pinterest.com", "mobile_share": 0.78}
---
version: 1
name: loan-calculator
episodes: independent
tools:
  quote_loan: Price a loan.
  sales_tax: Work out sales tax.
steps:
  - call: quote_loan(amount=12000, months=36)
    reply: {"amount": 12000, "months": 36, "apr": 7.9, "monthly_payment": 375.48, "total_interest": 1517.28}
  - call: sales_tax(amount=200, city="Chicago")
    reply: {"amount": 200, "city": "Chicago", "rate_percent": 10.25, "tax": 20.5, "total": 220.5}
  - call: quote_loan(amount=-8000, months=24)
    outcome: error
    reply: {"error": {"code": "invalid_amount", "message": "The loan amount must be above zero; got -8000.", "status": 422}}
---
version: 1
name: plant-guide
episodes: independent
tools:
  get_plant: Care notes for a plant.
  suggest_plants: Plants for a spot.
steps:
  - call: get_plant(name="lavender")
    reply: {"name": "lavender", "scientific_name": "Lavandula angustifolia", "light": "full sun", "water": "low", "height_cm": 60, "perennial": true}
  - call: suggest_plants(light="shade")
    reply: {"light": "shade", "plants": [{"name": "Hosta", "height_cm": 45}, {"name": "Lady fern", "height_cm": 90}, {"name": "Lungwort", "height_cm": 30}]}
  - call: get_plant(name="basil")
    reply: {"name": "basil", "scientific_name": "Ocimum basilicum", "family": "Lamiaceae", "water": "frequent", "frost_hardy": false}
---
version: 1
name: receipt-scanner
episodes: independent
tools:
  scan_receipt: Read a receipt image.
  transcribe: Turn speech into text.
steps:
  - call: scan_receipt(file="taxi-0412.jpg")
    reply: {"file": "taxi-0412.jpg", "merchant": "City Cabs Edinburgh", "date": "2025-04-12", "total": 18.6, "currency": "GBP", "confidence": 0.94}
  - call: transcribe(file="voicemail.wav")
    reply: {"file": "voicemail.wav", "text": "Hi, it's Dana. Could we move tomorrow to half past two?", "language": "en", "duration_s": 6.8}
  - call: scan_receipt(file="song.mp3")
    outcome: error
    reply: {"error": {"code": "unsupported_file_type", "message": "song.mp3 is not an image; send a JPEG, PNG or PDF.", "status": 400}}
  - call: scan_receipt(file="hardware.png")
    reply: {"merchant": "Dawson Hardware", "lines": [{"item": "Wood glue", "price": 6.49}, {"item": "Sandpaper", "price": 3.2}], "total": 9.69, "paid_by": "card"}
---
version: 1
name: online-courses
domain: search
episodes: independent
tools:
  search_courses: Search courses.
  enroll: Join a course.
steps:
  - call: search_courses(topic="statistics")
    reply: {"total": 143, "courses": [{"title": "Statistics Without Tears", "level": "beginner", "hours": 11.5}, {"title": "Bayesian Modelling in R", "level": "advanced", "hours": 26}]}
  - call: enroll(course="intro-to-sql", student="Mateo Rojas")
    reply: {"enrollment_id": 6093817, "course": "intro-to-sql", "student": "Mateo Rojas", "progress": 0, "first_lesson": "Tables, rows and columns", "certificate": null}
  - call: search_courses(topic="watercolour")
    reply: {"total": 29, "courses": [{"title": "Loose Florals", "price": 24.99, "rating": 4.8}, {"title": "Painting Skies and Water", "price": 17.5, "rating": 4.5}]}
---
version: 1
name: social-feed
episodes: independent
tools:
  create_post: Publish a post.
  get_profile: Fetch a profile.
steps:
  - call: create_post(user="mirela", text="First tomatoes of the year!")
    reply: {"id": "112847390561728", "text": "First tomatoes of the year!", "visibility": "public", "likes": 0, "url": "https://mastodon.social/@mirela/112847390561728"}
  - call: get_profile(handle="jun_sketches")
    reply: {"handle": "jun_sketches", "name": "Jun Watanabe", "bio": "Ink drawings of Osaka streets.", "followers": 5203, "following": 318, "verified": false}
  - call: get_profile(handle="trailmaeve")
    reply: {"handle": "trailmaeve", "name": "Maeve O'Connor", "bio": "Slow runner, long distances.", "followers": 871, "website": null, "joined": "2024-01-29"}
---
version: 1
name: message-queue
episodes: independent
tools:
  publish: Publish a message.
  describe_queue: Describe a queue.
steps:
  - call: publish(topic="orders.created", key="ord-8826")
    reply: {"topic": "orders.created", "key": "ord-8826", "partition": 3, "offset": 5810473, "timestamp": "2025-11-18T20:31:09Z"}
  - call: describe_queue(name="thumbnails")
    reply: {"name": "thumbnails", "ready": 1268, "unacked": 24, "consumers": 6, "oldest_age_s": 93, "dead_letter_queue": "thumbnails-dlq"}
  - call: publish(topic="audit.log", size_bytes=900000000)
    outcome: error
    reply: {"error": {"code": "message_too_large", "message": "The message is 900000000 bytes; the limit is 1048576.", "status": 413}}
---
version: 1
name: bank-details
episodes: independent
tools:
  validate_iban: Check an IBAN.
  send_transfer: Send money.
  list_transactions: Recent transactions.
steps:
  - call: validate_iban(iban="NL91ABNA0417164300")
    reply: {"iban": "NL91ABNA0417164300", "valid": true, "country": "NL", "bank": "ABN AMRO", "bic": "ABNANL2A"}
  - call: send_transfer(to="Lucia Moretti", amount=325.5, reference="March rent")
    reply: {"id": "trf_70Kc3nWq", "to": "Lucia Moretti", "amount": 325.5, "reference": "March rent", "fee": 0, "status": "processing"}
  - call: list_transactions(account="everyday", limit=3)
    reply: {"account": "everyday", "transactions": [{"date": "2025-01-28", "payee": "Lidl", "amount": -43.17}, {"date": "2025-01-27", "payee": "Salary", "amount": 2684.9}, {"date": "2025-01-25", "payee": "Shell", "amount": -61.02}]}
  - call: validate_iban(iban="DE44")
    outcome: error
    reply: {"error": {"code": "invalid_iban", "message": "A German IBAN has 22 characters; DE44 has 4.", "status": 422}}
---
version: 1
name: board-games
domain: search
episodes: independent
tools:
  get_game: Describe a game.
  recommend: Suggest games.
steps:
  - call: get_game(name="Carcassonne")
    reply: {"name": "Carcassonne", "year": 2000, "designer": "Klaus-Jürgen Wrede", "players": {"min": 2, "max": 5}, "minutes": 35, "rating": 7.4}
  - call: recommend(players=2)
    reply: {"players": 2, "games": [{"name": "Patchwork", "minutes": 25}, {"name": "Jaipur", "minutes": 30}, {"name": "Hive", "minutes": 20}]}
  - call: recommend(mechanic="cooperative")
    reply: {"mechanic": "cooperative", "games": [{"name": "Pandemic", "year": 2008, "rating": 7.5}, {"name": "Spirit Island", "year": 2017, "rating": 8.3}]}
---
version: 1
name: uptime-monitor
episodes: independent
tools:
  create_monitor: Watch a URL.
  get_status: Status of a monitor.
steps:
  - call: create_monitor(url="https://app.quillon.io/health", interval_s=60)
    reply: {"id": 797214063, "url": "https://app.quillon.io/health", "interval_s": 60, "status": "pending", "regions": ["eu-central", "us-east"], "last_check": null}
  - call: get_status(monitor="checkout")
    reply: {"monitor": "checkout", "status": "up", "response_ms": 187, "uptime_30d": 99.94, "last_outage": {"from": "2025-03-09T02:14:00Z", "to": "2025-03-09T02:40:00Z"}}
  - call: get_status(monitor="legacy-ftp")
    reply: {"monitor": "legacy-ftp", "status": "down", "response_ms": null, "uptime_30d": 96.71, "cause": "Connection timed out"}
---
version: 1
name: city-parking
episodes: independent
tools:
  find_parking: Find car parks.
  pay: Pay for parking.
steps:
  - call: find_parking(near="Cardiff Castle")
    reply: {"near": "Cardiff Castle", "car_parks": [{"name": "North Road", "spaces": 37, "hourly": 2.6}, {"name": "Westgate Street", "spaces": 112, "hourly": 3.4}]}
  - call: pay(plate="KX21 VRD", zone="6148", minutes=90)
    reply: {"ticket": "PK-5830927", "plate": "KX21 VRD", "zone": "6148", "starts": "13:05", "ends": "14:35", "cost": 3.75}
  - call: pay(plate="", zone="2071", minutes=30)
    outcome: error
    reply: {"error": {"code": "missing_plate", "message": "A number plate is required.", "status": 400}}
---
version: 1
name: newsletter
episodes: independent
tools:
  addSubscriber: Add a reader.
  getCampaign: Results of a mailing.
steps:
  - call: addSubscriber(email="freya.nilsen@outlook.com", list="weekly")
    reply: {"id": "a6d30f8e71b2", "email": "freya.nilsen@outlook.com", "list": "weekly", "status": "pending", "confirmedAt": null}
  - call: getCampaign(id="cmp_48d2e")
    reply: {"id": "cmp_48d2e", "subject": "What's new in October", "sent": 8214, "opens": 3107, "clicks": 462, "unsubscribes": 11}
  - call: getCampaign(id="cmp_b7190")
    reply: {"id": "cmp_b7190", "subject": "Last day for early tickets", "sent": 1539, "opens": 802, "clicks": 217, "sentAt": "2026-03-05T08:30:00Z"}
---
version: 1
name: language-models
episodes: independent
tools:
  complete: Generate text.
  create_finetune: Start fine-tuning.
steps:
  - call: complete(prompt="Name the largest ocean.")
    reply: {"id": "cmpl-9vTq4Lx7Be", "text": "The Pacific Ocean.", "finish_reason": "stop", "usage": {"prompt_tokens": 12, "completion_tokens": 5, "total_tokens": 17}}
  - call: create_finetune(file="file-Xr72kd", epochs=3)
    reply: {"id": "ftjob-c8Nw15Hs", "training_file": "file-Xr72kd", "epochs": 3, "status": "validating_files", "model": null}
  - call: complete(prompt="Write a haiku.", temperature=9)
    outcome: error
    reply: {"error": {"code": "invalid_temperature", "message": "temperature must be between 0 and 2; got 9.", "status": 400}}
---
version: 1
name: company-register
episodes: independent
tools:
  get_company: Look up a company.
  list_officers: Directors of a company.
steps:
  - call: get_company(name="Thornbury Joinery Ltd")
    reply: {"name": "Thornbury Joinery Ltd", "number": "15482937", "status": "active", "incorporated": "2024-02-12", "activity": "Joinery installation", "town": "Gloucester"}
  - call: list_officers(number="SC794106")
    reply: {"number": "SC794106", "officers": [{"name": "Fiona MacLeod", "role": "director", "appointed": "2024-01-09"}, {"name": "Imran Sadiq", "role": "secretary", "appointed": "2025-06-30"}]}
  - call: get_company(name="Nimbus Payroll Ltd")
    reply: {"name": "Nimbus Payroll Ltd", "number": "15907264", "status": "dissolved", "incorporated": "2024-08-20", "dissolved": "2026-01-27"}
---
version: 1
name: solar-inverter
episodes: independent
tools:
  get_production: Energy made on a day.
  get_tariff: Electricity prices.
steps:
  - call: get_production(site="barn-roof", date="2025-07-08")
    reply: {"site": "barn-roof", "date": "2025-07-08", "produced_kwh": 38.4, "exported_kwh": 24.9, "peak_kw": 5.72, "peak_at": "13:20"}
  - call: get_tariff(region="DK1")
    reply: {"region": "DK1", "unit": "DKK/kWh", "prices": [{"hour": "16:00", "price": 1.14}, {"hour": "17:00", "price": 1.87}, {"hour": "18:00", "price": 2.03}]}
  - call: get_production(site="garage", date="2024-12-17")
    reply: {"site": "garage", "date": "2024-12-17", "produced_kwh": 2.7, "exported_kwh": 0.1, "peak_kw": 0.94, "peak_at": "11:55"}
---
version: 1
name: colour-tools
episodes: independent
tools:
  describe_colour: Describe a colour.
  make_qr: Make a QR code.
steps:
  - call: describe_colour(hex="FF7F50")
    reply: {"hex": "FF7F50", "name": "Coral", "rgb": {"r": 255, "g": 127, "b": 80}, "is_dark": false}
  - call: make_qr(text="https://cafeluna.pt/menu", size=512)
    reply: {"id": "qr_d7Hs3v", "text": "https://cafeluna.pt/menu", "size": 512, "format": "png", "image_url": "https://cdn.qrly.io/qr_d7Hs3v.png"}
  - call: describe_colour(hex="GG1200")
    outcome: error
    reply: {"error": {"code": "invalid_hex", "message": "GG1200 is not a hexadecimal colour.", "status": 400}}
---
version: 1
name: hiking-trails
domain: search
episodes: independent
tools:
  search_trails: Find walks.
  get_elevation: Height of a summit.
steps:
  - call: search_trails(area="Lake District")
    reply: {"area": "Lake District", "trails": [{"name": "Catbells", "km": 5.8, "difficulty": "moderate"}, {"name": "Helvellyn via Striding Edge", "km": 13.4, "difficulty": "hard"}]}
  - call: get_elevation(peak="Mount Fuji")
    reply: {"peak": "Mount Fuji", "elevation_m": 3776, "country": "Japan", "lat": 35.3606, "lon": 138.7274}
  - call: search_trails(area="Yosemite", max_miles=6)
    reply: {"area": "Yosemite", "trails": [{"name": "Sentinel Dome", "miles": 2.2, "rating": 4.8}, {"name": "Mirror Lake Loop", "miles": 4.9, "rating": 4.4}]}
---
version: 1
name: warehouse-stock
episodes: independent
tools:
  get_stock: Stock of an item.
  create_purchase_order: Order from a supplier.
steps:
  - call: get_stock(sku="BLT-M8-40")
    reply: {"sku": "BLT-M8-40", "name": "Hex bolt M8 x 40 mm", "on_hand": 2340, "reserved": 180, "available": 2160, "bin": "C-14-3"}
  - call: create_purchase_order(sku="GLV-NIT-L", quantity=40, supplier="Safeline")
    reply: {"po": "PO-608213", "sku": "GLV-NIT-L", "supplier": "Safeline", "quantity": 40, "unit_cost": 6.85, "total": 274.0, "expected": "2025-10-06"}
  - call: get_stock(sku="CBL-USBC-2M")
    reply: {"sku": "CBL-USBC-2M", "name": "USB-C cable, 2 m", "on_hand": 17, "reorder_point": 50, "low_stock": true, "bin": "A-02-7"}
---
version: 1
name: podcast-index
domain: search
episodes: independent
tools:
  search_podcasts: Search shows.
  latest_episode: Newest episode of a show.
steps:
  - call: search_podcasts(query="personal finance")
    reply: {"count": 392, "shows": [{"title": "Spare Change", "host": "Nadia Okoro", "episodes": 214}, {"title": "The Slow Investor", "host": "Ben Halloran", "episodes": 67}]}
  - call: latest_episode(show="Night Shift History")
    reply: {"show": "Night Shift History", "number": 128, "title": "The Great Stink of 1858", "duration_s": 2947, "published": "2025-12-08T05:00:00Z", "explicit": false}
  - call: latest_episode(show="Compile Time")
    reply: {"show": "Compile Time", "number": 43, "title": "Why builds get slow", "duration_s": 3612, "audio_url": "https://media.compiletime.fm/43.mp3"}
---
version: 1
name: postcode-lookup
episodes: independent
tools:
  lookup_postcode: Describe a postcode.
  distance: Distance between cities.
steps:
  - call: lookup_postcode(code="94110", country="US")
    reply: {"code": "94110", "city": "San Francisco", "state": "CA", "lat": 37.7486, "lon": -122.4158, "timezone": "America/Los_Angeles"}
  - call: distance(from="Madrid", to="Barcelona")
    reply: {"from": "Madrid", "to": "Barcelona", "straight_km": 505, "road_km": 621, "bearing": "ENE"}
  - call: lookup_postcode(code="ABCDE", country="US")
    outcome: error
    reply: {"error": {"code": "invalid_postcode", "message": "A US ZIP code has five digits; got ABCDE.", "status": 400}}
  - call: lookup_postcode(code="75011", country="FR")
    reply: {"code": "75011", "city": "Paris", "region": "Île-de-France", "lat": 48.859, "lon": 2.38, "timezone": "Europe/Paris"}
---
version: 1
name: vulnerability-feed
episodes: independent
tools:
  get_advisory: Describe an advisory.
  scan_image: Scan a container image.
steps:
  - call: get_advisory(id="CVE-2021-44228")
    reply: {"id": "CVE-2021-44228", "package": "log4j-core", "severity": "critical", "cvss": 10.0, "summary": "Remote code execution through JNDI lookups.", "fixed_in": "2.15.0"}
  - call: scan_image(image="shop-api:2.6.1")
    reply: {"image": "shop-api:2.6.1", "os": "debian 12.7", "packages": 214, "findings": {"critical": 0, "high": 3, "medium": 17}, "scanned_at": "2024-11-06T10:53:21Z"}
  - call: scan_image(image="mailer:0.9.4")
    reply: {"image": "mailer:0.9.4", "os": "alpine 3.21", "packages": 41, "findings": {"critical": 0, "high": 0, "medium": 2}, "scanned_at": "2025-02-25T18:07:46Z"}
---
version: 1
name: car-hire
episodes: independent
tools:
  search_cars: Find hire cars.
  reserve_car: Reserve a car.
steps:
  - call: search_cars(city="Palermo", days=5)
    reply: {"city": "Palermo", "days": 5, "cars": [{"model": "Fiat Panda", "gearbox": "manual", "total_eur": 142.5}, {"model": "Jeep Renegade", "gearbox": "automatic", "total_eur": 296.15}]}
  - call: reserve_car(class="compact", city="Calgary", driver="Noor Haddad")
    reply: {"reservation": "K4819372CA", "driver": "Noor Haddad", "model": "Kia Forte", "pickup": "Calgary Downtown", "daily_rate": 58.4, "currency": "CAD"}
  - call: reserve_car(class="van", city="Leeds", driver_age=15)
    outcome: error
    reply: {"error": {"code": "driver_too_young", "message": "A driver aged 15 cannot hire a vehicle.", "status": 422}}
