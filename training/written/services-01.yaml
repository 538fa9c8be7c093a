# Model-written training data: stateless replies from everyday services.
version: 1
name: geocoder
episodes: independent
tools:
  geocode: Turn an address into coordinates.
  reverse_geocode: Find the place at a point.
steps:
  - call: geocode(address="Rua Augusta 24, Lisbon")
    reply: {"formatted": "Rua Augusta 24, 1100-053 Lisboa", "country": "Portugal", "lat": 38.7089, "lon": -9.1371, "precision": "rooftop"}
  - call: geocode(address="Pike Place Market, Seattle")
    reply: {"formatted": "85 Pike St, Seattle, WA 98101", "country": "United States", "lat": 47.6094, "lon": -122.3417, "precision": "landmark"}
  - call: reverse_geocode(lat=-33.8915, lon=151.2767)
    reply: {"suburb": "Bondi Beach", "city": "Sydney", "state": "New South Wales", "postcode": "2026", "country_code": "AU"}
  - call: reverse_geocode(lat=112.4, lon=9.2)
    outcome: error
    reply: {"error": {"code": "invalid_latitude", "message": "Latitude must be between -90 and 90; got 112.4.", "status": 400}}
---
version: 1
name: card-payments
episodes: independent
tools:
  create_charge: Charge a saved card.
  create_refund: Refund a charge.
  get_customer: Fetch a customer.
steps:
  - call: create_charge(customer="cus_Qh7TzLw2", amount=4350, currency="eur")
    reply: {"id": "ch_3PxK9vLm0aRt", "amount": 4350, "currency": "eur", "status": "succeeded", "card": {"brand": "visa", "last4": "8026"}, "created": "2025-03-18T14:07:52Z"}
  - call: create_refund(charge="ch_3Nf8WqYb71Ke", amount=1299)
    reply: {"id": "re_1Gd5uHs8XcVo", "charge": "ch_3Nf8WqYb71Ke", "amount": 1299, "status": "pending", "reason": null}
  - call: get_customer(id="cus_Mv4eRk90")
    reply: {"id": "cus_Mv4eRk90", "name": "Ingrid Solheim", "email": "ingrid.solheim@fjordmail.no", "currency": "nok", "delinquent": false}
  - call: create_charge(customer="cus_Lp2Xa6Dn", amount=-500, currency="usd")
    outcome: error
    reply: {"error": {"code": "invalid_amount", "message": "Amount must be a positive integer; got -500.", "status": 400}}
---
version: 1
name: code-host
episodes: independent
tools:
  create_issue: Open an issue.
  get_repo: Describe a repository.
  list_pulls: List pull requests.
steps:
  - call: create_issue(repo="tidewell/ledger", title="CSV export drops the last row")
    reply: {"number": 738, "title": "CSV export drops the last row", "state": "open", "html_url": "https://github.com/tidewell/ledger/issues/738", "created_at": "2025-06-09T08:41:17Z"}
  - call: get_repo(repo="pallets/flask")
    reply: {"full_name": "pallets/flask", "description": "A lightweight web framework for Python.", "language": "Python", "stars": 68914, "license": "BSD-3-Clause", "archived": false}
  - call: list_pulls(repo="northpine/mobile-app", state="open")
    reply: {"pulls": [{"number": 412, "title": "Cache avatars on disk", "author": "kmbeki", "draft": false}, {"number": 407, "title": "Fix crash when rotating the map", "author": "lena-ortiz", "draft": true}], "total": 2}
  - call: create_issue(repo="harbor-labs/cli", title="Support proxy settings", labels=["enhancement"])
    reply: {"number": 96, "title": "Support proxy settings", "labels": ["enhancement"], "assignee": null, "html_url": "https://github.com/harbor-labs/cli/issues/96"}
---
version: 1
name: currency-exchange
episodes: independent
tools:
  convert: Convert an amount between currencies.
  get_rates: Latest rates for a base currency.
steps:
  - call: convert(amount=200, from="USD", to="JPY")
    reply: {"from": "USD", "to": "JPY", "amount": 200, "rate": 149.37, "result": 29874, "date": "2025-03-04"}
  - call: convert(amount=50, from="GBP", to="EUR")
    reply: {"from": "GBP", "to": "EUR", "amount": 50, "rate": 1.186, "result": 59.3, "date": "2024-08-27"}
  - call: get_rates(base="CHF")
    reply: {"base": "CHF", "rates": {"EUR": 1.0642, "USD": 1.1318, "GBP": 0.8874}, "source": "ECB", "date": "2024-11-14"}
  - call: convert(amount=75, from="EUR", to="QQZ")
    outcome: error
    reply: {"error": {"code": "unknown_currency", "message": "QQZ is not an ISO 4217 currency code.", "status": 422}}
---
version: 1
name: book-catalog
domain: search
episodes: independent
tools:
  search_books: Search the catalog.
  get_book: Fetch a book by title.
steps:
  - call: search_books(query="Ursula Le Guin")
    reply: {"query": "Ursula Le Guin", "total": 47, "results": [{"title": "A Wizard of Earthsea", "year": 1968}, {"title": "The Left Hand of Darkness", "year": 1969}, {"title": "The Dispossessed", "year": 1974}]}
  - call: get_book(title="Things Fall Apart")
    reply: {"title": "Things Fall Apart", "author": "Chinua Achebe", "first_published": 1958, "pages": 209, "language": "English", "rating": 3.74}
  - call: search_books(query="history of cryptography", limit=2)
    reply: {"total": 83, "results": [{"title": "The Code Book", "author": "Simon Singh"}, {"title": "The Codebreakers", "author": "David Kahn"}], "next_page": 2}
  - call: get_book(title="Beloved")
    reply: {"title": "Beloved", "author": "Toni Morrison", "first_published": 1987, "pages": 324, "language": "English", "rating": 3.97}
---
version: 1
name: team-calendar
episodes: independent
tools:
  createEvent: Add an event.
  findFreeSlots: Find free time on a day.
steps:
  - call: createEvent(title="Budget review", start="2025-10-14T13:30:00Z", minutes=45)
    reply: {"eventId": "7kq2m9vd0hbs4", "title": "Budget review", "start": "2025-10-14T13:30:00Z", "end": "2025-10-14T14:15:00Z", "status": "confirmed"}
  - call: findFreeSlots(user="odile", date="2026-01-22")
    reply: {"user": "odile", "date": "2026-01-22", "timeZone": "Europe/Paris", "slots": [{"start": "09:15", "end": "10:00"}, {"start": "14:30", "end": "16:45"}]}
  - call: createEvent(title="Offsite planning", start="2025-02-30T10:00:00Z", minutes=60)
    outcome: error
    reply: {"error": {"code": "invalid_date", "message": "2025-02-30 is not a date; February 2025 has 28 days.", "status": 400}}
  - call: createEvent(title="Interview with Tariq", start="2026-04-08T09:00:00Z", minutes=90, video=true)
    reply: {"eventId": "c58rjw1ne6tpa", "title": "Interview with Tariq", "end": "2026-04-08T10:30:00Z", "meetLink": "https://meet.google.com/vkd-rnqe-hzo", "location": null}
---
version: 1
name: parcel-tracking
episodes: independent
tools:
  track: Track a parcel.
  quote: Price a shipment.
steps:
  - call: track(number="1Z84V2E90391758826")
    reply: {"number": "1Z84V2E90391758826", "carrier": "UPS", "status": "in_transit", "last_scan": {"city": "Louisville, KY", "at": "2025-05-12T03:26:00Z"}, "estimated_delivery": "2025-05-14"}
  - call: track(number="RN573920846GB")
    reply: {"number": "RN573920846GB", "carrier": "Royal Mail", "status": "delivered", "shipped_at": "2024-09-02T16:48:00Z", "delivered_at": "2024-09-04T10:19:00Z", "signed_by": "H. Whitlock"}
  - call: quote(from="Hamburg", to="Vienna", weight_kg=3.2)
    reply: {"weight_kg": 3.2, "currency": "EUR", "options": [{"service": "DHL Paket", "price": 17.49, "days": 3}, {"service": "DPD Express", "price": 38.9, "days": 1}]}
  - call: quote(from="Lyon", to="Turin", weight_kg=0)
    outcome: error
    reply: {"error": {"code": "invalid_weight", "message": "weight_kg must be greater than 0.", "status": 422}}
---
version: 1
name: translator
episodes: independent
tools:
  translate: Translate text.
  detect_language: Identify the language of text.
steps:
  - call: translate(text="Where is the train station?", target="de")
    reply: {"translation": "Wo ist der Bahnhof?", "source": "en", "target": "de", "confidence": 0.98}
  - call: translate(text="La reunión empieza a las nueve.", target="en")
    reply: {"translation": "The meeting starts at nine.", "source": "es", "target": "en", "confidence": 0.96}
  - call: detect_language(text="Dank je wel voor je hulp")
    reply: {"language": "nl", "name": "Dutch", "script": "Latin", "confidence": 0.991}
  - call: translate(text="Thank you for your patience.", target="fr")
    reply: {"translation": "Merci de votre patience.", "source": "en", "target": "fr", "confidence": 0.97}
---
version: 1
name: cloud-compute
episodes: independent
tools:
  launch_instance: Start a virtual machine.
  describe_volume: Describe a disk.
  list_instances: List machines.
steps:
  - call: launch_instance(type="t3.medium", region="eu-west-1")
    reply: {"InstanceId": "i-0b7e41c9d2f86a35e", "InstanceType": "t3.medium", "State": "pending", "AvailabilityZone": "eu-west-1b", "PrivateIp": "172.31.27.184", "PublicIp": null}
  - call: describe_volume(id="vol-04d9a7f3e1c62b8d0")
    reply: {"VolumeId": "vol-04d9a7f3e1c62b8d0", "SizeGiB": 250, "VolumeType": "gp3", "Iops": 3000, "Encrypted": true, "State": "in-use"}
  - call: list_instances(tag="staging")
    reply: {"Instances": [{"Name": "staging-api", "Type": "m6i.large", "State": "running"}, {"Name": "staging-worker", "Type": "c6g.xlarge", "State": "stopped"}], "NextToken": null}
  - call: launch_instance(type="t3.small", region="mars-north-1")
    outcome: error
    reply: {"error": {"code": "invalid_region", "message": "The region mars-north-1 does not exist.", "status": 400}}
---
version: 1
name: recipes
domain: search
episodes: independent
tools:
  search_recipes: Find recipes.
  get_nutrition: Nutrition facts for a food.
steps:
  - call: search_recipes(ingredient="chickpeas")
    reply: {"ingredient": "chickpeas", "recipes": [{"title": "Chana masala", "minutes": 40, "rating": 4.7}, {"title": "Lemon hummus", "minutes": 10, "rating": 4.4}, {"title": "Baked falafel", "minutes": 55, "rating": 4.1}]}
  - call: get_nutrition(food="banana", grams=100)
    reply: {"food": "banana", "grams": 100, "kcal": 89, "protein_g": 1.1, "carbs_g": 22.8, "fat_g": 0.3}
  - call: search_recipes(cuisine="Korean", vegetarian=true)
    reply: {"cuisine": "Korean", "total": 31, "recipes": [{"title": "Mushroom japchae", "servings": 4}, {"title": "Tofu bibimbap", "servings": 2}]}
  - call: get_nutrition(food="almonds", grams=30)
    reply: {"food": "almonds", "grams": 30, "kcal": 174, "protein_g": 6.3, "carbs_g": 6.5, "fat_g": 15.0}
---
version: 1
name: sms-gateway
episodes: independent
tools:
  send_sms: Send a text message.
  lookup_number: Describe a phone number.
steps:
  - call: send_sms(to="+447700900318", body="Your table is ready.")
    reply: {"sid": "SM9f3c71e08ab24d6e", "to": "+447700900318", "body": "Your table is ready.", "status": "queued", "segments": 1, "price": null}
  - call: lookup_number(number="+4915738204461")
    reply: {"number": "+4915738204461", "valid": true, "country": "DE", "line_type": "mobile", "carrier": "Telefónica Germany"}
  - call: send_sms(to="call me", body="Running late")
    outcome: error
    reply: {"error": {"code": "invalid_phone_number", "message": "\"call me\" is not a phone number in E.164 format.", "status": 400}}
  - call: lookup_number(number="+14165550172")
    reply: {"number": "+14165550172", "valid": true, "country": "CA", "line_type": "landline", "carrier": "Bell Canada"}
---
version: 1
name: film-database
domain: search
episodes: independent
tools:
  get_film: Look up a film.
  search_films: Search films.
steps:
  - call: get_film(title="Spirited Away")
    reply: {"title": "Spirited Away", "year": 2001, "director": "Hayao Miyazaki", "runtime_min": 125, "genres": ["Animation", "Fantasy"], "rating": 8.6}
  - call: search_films(director="Denis Villeneuve")
    reply: {"director": "Denis Villeneuve", "total": 11, "films": [{"title": "Arrival", "year": 2016}, {"title": "Sicario", "year": 2015}, {"title": "Dune", "year": 2021}]}
  - call: get_film(title="Parasite")
    reply: {"title": "Parasite", "year": 2019, "director": "Bong Joon-ho", "runtime_min": 132, "plot": "A poor family talks its way into working for a wealthy household.", "rating": 8.5}
  - call: search_films(genre="western", decade=1960)
    reply: {"total": 214, "page": 1, "films": [{"title": "The Wild Bunch", "year": 1969, "rating": 7.9}, {"title": "A Fistful of Dollars", "year": 1964, "rating": 7.8}]}
---
version: 1
name: dns-manager
episodes: independent
tools:
  add_record: Add a DNS record.
  whois: Registration details of a domain.
steps:
  - call: add_record(zone="larkspur.dev", type="CNAME", name="docs", value="larkspur.pages.dev")
    reply: {"id": "e47b09d3c6a1f582", "name": "docs.larkspur.dev", "type": "CNAME", "value": "larkspur.pages.dev", "ttl": 3600, "proxied": false}
  - call: whois(domain="copperkettle.co")
    reply: {"domain": "copperkettle.co", "registrar": "Namecheap, Inc.", "created": "2024-02-19", "expires": "2026-02-19", "nameservers": ["ada.ns.cloudflare.com", "rex.ns.cloudflare.com"]}
  - call: add_record(zone="mossgate.io", type="A", name="www", value="300.12.8.4")
    outcome: error
    reply: {"error": {"code": "invalid_ip_address", "message": "300.12.8.4 is not a valid IPv4 address.", "status": 422}}
  - call: add_record(zone="veldt.app", type="MX", name="@", value="mx1.fastmail.com")
    reply: {"id": "1ac85f72be904d36", "name": "veldt.app", "type": "MX", "value": "mx1.fastmail.com", "priority": 10, "ttl": 300}
---
version: 1
name: stock-quotes
episodes: independent
tools:
  getQuote: Latest price of a share.
  getCompany: Company profile.
steps:
  - call: getQuote(symbol="MSFT")
    reply: {"symbol": "MSFT", "price": 417.83, "change": -2.46, "changePercent": -0.59, "volume": 18342907, "asOf": "2024-10-08T19:59:58Z"}
  - call: getCompany(symbol="ASML")
    reply: {"symbol": "ASML", "name": "ASML Holding N.V.", "sector": "Technology", "industry": "Semiconductor equipment", "headquarters": "Veldhoven, Netherlands"}
  - call: getQuote(symbol="KO")
    reply: {"symbol": "KO", "price": 69.14, "change": 0.37, "changePercent": 0.54, "volume": 13906251, "asOf": "2025-07-22T17:31:04Z"}
  - call: getCompany(symbol="NKE")
    reply: {"symbol": "NKE", "name": "Nike, Inc.", "sector": "Consumer discretionary", "exchange": "NYSE", "headquarters": "Beaverton, Oregon", "employees": 79400}
---
version: 1
name: team-chat
episodes: independent
tools:
  post_message: Post to a channel.
  search_messages: Search messages.
  get_user: Look up a member.
steps:
  - call: post_message(channel="releases", text="Build 5.8 is on staging")
    reply: {"ok": true, "channel": "C06TQ8RZ4LK", "ts": "1741862409.318270", "text": "Build 5.8 is on staging"}
  - call: search_messages(query="parking")
    reply: {"total": 2, "matches": [{"user": "dmitri", "channel": "office", "text": "The parking garage closes at 8 tonight."}, {"user": "aoife", "channel": "random", "text": "Anyone have a spare parking pass?"}]}
  - call: get_user(handle="ngozi.eze")
    reply: {"id": "U04HN7WB2XD", "real_name": "Ngozi Eze", "email": "ngozi.eze@brightloom.com", "title": "Data Engineer", "tz": "Africa/Lagos", "is_admin": false}
  - call: post_message(channel="design", text="")
    outcome: error
    reply: {"error": {"code": "no_text", "message": "The message text must not be empty.", "status": 400}}
---
version: 1
name: hotel-search
episodes: independent
tools:
  search_hotels: Find hotels.
  reserve_room: Reserve a room.
steps:
  - call: search_hotels(city="Kyoto", nights=2)
    reply: {"city": "Kyoto", "currency": "JPY", "hotels": [{"name": "Gion Hanare Inn", "nightly": 24800, "rating": 9.1}, {"name": "Karasuma Station Hotel", "nightly": 11350, "rating": 8.2}]}
  - call: reserve_room(hotel="Casa Albaicín", check_in="2025-09-11", check_out="2025-09-14", guest="Petra Novak")
    reply: {"confirmation": "HX7R4QD", "hotel": "Casa Albaicín", "guest": "Petra Novak", "nights": 3, "total": {"amount": 387.6, "currency": "EUR"}, "free_cancellation_until": "2025-09-09"}
  - call: reserve_room(hotel="The Alder", check_in="2026-05-20", check_out="2026-05-17", guest="Sam Reyes")
    outcome: error
    reply: {"error": {"code": "invalid_date_range", "message": "Check-out 2026-05-17 is before check-in 2026-05-20.", "status": 422}}
  - call: search_hotels(city="Cape Town", max_price=2000)
    reply: {"city": "Cape Town", "currency": "ZAR", "hotels": [{"name": "Kloof Street Lodge", "area": "Gardens", "nightly": 1465}, {"name": "Atlantic Rest", "area": "Sea Point", "nightly": 1890}]}
---
version: 1
name: package-registry
episodes: independent
tools:
  get_package: Describe a package.
  search_packages: Search packages.
steps:
  - call: get_package(ecosystem="npm", name="express")
    reply: {"name": "express", "version": "4.21.2", "license": "MIT", "weekly_downloads": 33816402, "url": "https://www.npmjs.com/package/express"}
  - call: get_package(ecosystem="pypi", name="pandas")
    reply: {"name": "pandas", "version": "2.2.3", "summary": "Data frames and analysis tools for Python.", "requires_python": ">=3.9", "released": "2024-09-20"}
  - call: search_packages(ecosystem="crates", query="http client")
    reply: {"query": "http client", "total": 1873, "packages": [{"name": "reqwest", "version": "0.12.9"}, {"name": "ureq", "version": "2.10.1"}, {"name": "hyper", "version": "1.5.0"}]}
  - call: get_package(ecosystem="rubygems", name="sidekiq")
    reply: {"name": "sidekiq", "version": "7.3.6", "summary": "Background job processing for Ruby.", "license": "LGPL-3.0", "url": "https://rubygems.org/gems/sidekiq"}
---
version: 1
name: helpdesk
episodes: independent
tools:
  open_ticket: Open a support ticket.
  get_ticket: Fetch a ticket.
steps:
  - call: open_ticket(subject="Cannot reset my password", email="r.castellano@gmail.com")
    reply: {"id": 58207, "subject": "Cannot reset my password", "requester": "r.castellano@gmail.com", "status": "new", "priority": "normal", "assignee": null}
  - call: get_ticket(id=31964)
    reply: {"id": 31964, "subject": "Invoice shows the wrong VAT number", "status": "solved", "assignee": "Mei Tanaka", "created_at": "2025-01-07T09:12:44Z", "solved_at": "2025-01-08T15:37:06Z"}
  - call: open_ticket(subject="All dashboards are down", email="ops@quillon.io", priority="urgent")
    reply: {"id": 90413, "subject": "All dashboards are down", "priority": "urgent", "group": "Platform Support", "created_at": "2026-02-03T06:18:29Z", "respond_by": "2026-02-03T07:18:29Z"}
  - call: get_ticket(id=7740)
    reply: {"id": 7740, "subject": "App freezes when uploading photos", "status": "pending", "assignee": "Owen Gallagher", "tags": ["android", "uploads"], "solved_at": null}
---
version: 1
name: link-shortener
episodes: independent
tools:
  shorten: Make a short link.
  get_stats: Clicks on a link.
steps:
  - call: shorten(url="https://fernhill.org/events/spring-gala")
    reply: {"code": "q7RxT2m", "short_url": "https://lnk.to/q7RxT2m", "long_url": "https://fernhill.org/events/spring-gala", "expires_at": null}
  - call: get_stats(code="Zb40Kwe")
    reply: {"code": "Zb40Kwe", "clicks": 1847, "unique_visitors": 1392, "top_referrer": "linkedin.com", "last_click": "2025-08-30T21:04:13Z"}
  - call: shorten(url="https://tessellate.io/jobs", alias="join-us")
    reply: {"code": "join-us", "short_url": "https://lnk.to/join-us", "long_url": "https://tessellate.io/jobs", "created_at": "2024-06-13T11:52:38Z"}
---
version: 1
name: music-library
domain: search
episodes: independent
tools:
  search_tracks: Search songs.
  get_album: Fetch an album.
  create_playlist: Make a playlist.
steps:
  - call: search_tracks(artist="Nina Simone")
    reply: {"artist": "Nina Simone", "tracks": [{"title": "Feeling Good", "duration": "2:54"}, {"title": "Sinnerman", "duration": "10:19"}, {"title": "I Put a Spell on You", "duration": "2:35"}]}
  - call: get_album(title="Kind of Blue")
    reply: {"title": "Kind of Blue", "artist": "Miles Davis", "year": 1959, "label": "Columbia", "genre": "Jazz", "track_count": 5}
  - call: create_playlist(name="Sunday cooking", public=false)
    reply: {"id": "4hVn8QzLr0TyEw6B", "name": "Sunday cooking", "public": false, "tracks": 0, "url": "https://open.spotify.com/playlist/4hVn8QzLr0TyEw6B"}
  - call: get_album(title="OK Computer")
    reply: {"title": "OK Computer", "artist": "Radiohead", "year": 1997, "label": "Parlophone", "genre": "Alternative rock", "track_count": 12}
---
version: 1
name: route-planner
episodes: independent
tools:
  get_route: Plan a route.
  find_nearby: Find places near a spot.
steps:
  - call: get_route(from="Munich", to="Salzburg", mode="driving")
    reply: {"from": "Munich", "to": "Salzburg", "distance_km": 144.7, "duration_min": 103, "via": "A8", "tolls": true}
  - call: find_nearby(near="Trafalgar Square", type="cafe")
    reply: {"near": "Trafalgar Square", "places": [{"name": "Strand Espresso", "distance_m": 140, "open_now": true}, {"name": "The Whitehall Pantry", "distance_m": 365, "open_now": false}]}
  - call: get_route(from="Boston", to="Dublin, Ireland", mode="walking")
    outcome: error
    reply: {"error": {"code": "no_route", "message": "There is no walking route from Boston to Dublin, Ireland.", "status": 422}}
  - call: get_route(from="Utrecht", to="Amersfoort", mode="cycling")
    reply: {"from": "Utrecht", "to": "Amersfoort", "distance_km": 21.3, "duration_min": 68, "ascent_m": 57, "tolls": false}
---
version: 1
name: object-storage
episodes: independent
tools:
  put_object: Upload a file.
  list_objects: List files under a prefix.
  presign: Make a temporary link.
steps:
  - call: put_object(bucket="kestrel-media", key="covers/march.png")
    reply: {"bucket": "kestrel-media", "key": "covers/march.png", "etag": "b83f0e6d51c7a924", "size": 482917, "content_type": "image/png"}
  - call: list_objects(bucket="orbit-backups", prefix="postgres/")
    reply: {"prefix": "postgres/", "objects": [{"key": "postgres/2025-04-06.dump", "size": 731482096}, {"key": "postgres/2025-04-07.dump", "size": 733905418}], "truncated": false}
  - call: presign(bucket="hr-docs", key="handbook.pdf", seconds=900)
    reply: {"url": "https://hr-docs.s3.amazonaws.com/handbook.pdf?Expires=900&Signature=vK3n8Yq", "method": "GET", "signed_at": "2025-11-05T10:22:07Z", "expires_at": "2025-11-05T10:37:07Z"}
  - call: put_object(bucket="My Photos!", key="cat.jpg")
    outcome: error
    reply: {"error": {"code": "invalid_bucket_name", "message": "Bucket names may hold only lowercase letters, digits, dots and hyphens.", "status": 400}}
---
version: 1
name: country-facts
episodes: independent
tools:
  get_country: Facts about a country.
  get_holidays: Public holidays in a month.
steps:
  - call: get_country(name="Kenya")
    reply: {"name": "Kenya", "iso2": "KE", "capital": "Nairobi", "currency": "KES", "languages": ["Swahili", "English"], "calling_code": "+254"}
  - call: get_country(name="Peru")
    reply: {"name": "Peru", "capital": "Lima", "region": "South America", "population": 34217848, "area_km2": 1285216, "currency": "PEN"}
  - call: get_holidays(country="FR", year=2025, month=11)
    reply: {"country": "FR", "year": 2025, "holidays": [{"date": "2025-11-01", "name": "All Saints' Day"}, {"date": "2025-11-11", "name": "Armistice Day"}]}
  - call: get_country(name="Wakanda")
    outcome: error
    reply: {"error": {"code": "country_not_found", "message": "No country is named Wakanda.", "status": 404}}
---
version: 1
name: sales-crm
episodes: independent
tools:
  createContact: Add a contact.
  searchDeals: Search deals.
  getAccount: Fetch an account.
steps:
  - call: createContact(name="Hamid Rahimi", company="Altura Logistics")
    reply: {"contactId": "003Hs00004kT9bQ", "firstName": "Hamid", "lastName": "Rahimi", "company": "Altura Logistics", "stage": "lead", "phone": null}
  - call: searchDeals(stage="negotiation")
    reply: {"totalSize": 2, "deals": [{"name": "Norvik fleet renewal", "amount": 86400, "closeDate": "2025-09-30"}, {"name": "Halcyon Foods pilot", "amount": 12750, "closeDate": "2025-10-17"}]}
  - call: getAccount(name="Redfern Optics")
    reply: {"accountId": "001Dn00000Wz7eL", "name": "Redfern Optics", "industry": "Manufacturing", "website": "https://redfernoptics.com", "owner": {"name": "Carla Mendes", "email": "carla.mendes@vantix.com"}}
---
version: 1
name: ci-pipelines
episodes: independent
tools:
  trigger_build: Start a build.
  get_build: Fetch a build.
steps:
  - call: trigger_build(project="billing-api", branch="fix/rounding")
    reply: {"build": 2817, "branch": "fix/rounding", "commit": "9d4e7b1", "status": "queued", "url": "https://ci.ardent.dev/billing-api/builds/2817"}
  - call: get_build(project="storefront", build=644)
    reply: {"build": 644, "status": "failed", "failed_step": "unit-tests", "started_at": "2025-12-02T16:03:11Z", "finished_at": "2025-12-02T16:09:48Z", "duration_s": 397}
  - call: get_build(project="docs-site", build=1093)
    reply: {"build": 1093, "status": "running", "branch": "main", "commit": "c02fa86", "started_at": "2024-07-19T07:55:30Z", "finished_at": null}
---
version: 1
name: dictionary
episodes: independent
tools:
  define: Define a word.
  synonyms: Words of like meaning.
steps:
  - call: define(word="ephemeral")
    reply: {"word": "ephemeral", "part_of_speech": "adjective", "definition": "Lasting for only a short time.", "example": "Fame on the internet is ephemeral."}
  - call: synonyms(word="brave")
    reply: {"word": "brave", "part_of_speech": "adjective", "synonyms": ["courageous", "bold", "valiant"], "antonyms": ["cowardly", "timid"]}
  - call: define(word="isthmus")
    reply: {"word": "isthmus", "part_of_speech": "noun", "definition": "A narrow strip of land that joins two larger areas.", "origin": "Greek"}
  - call: define(word="flrbgnt")
    outcome: error
    reply: {"error": {"code": "word_not_found", "message": "No entry was found for \"flrbgnt\".", "status": 404}}
---
version: 1
name: ride-hailing
episodes: independent
tools:
  estimate_fare: Price a ride.
  request_ride: Call a car.
steps:
  - call: estimate_fare(pickup="Union Station, Chicago", dropoff="Wrigley Field")
    reply: {"distance_mi": 6.1, "currency": "USD", "options": [{"product": "Standard", "fare": 18.74, "eta_min": 4}, {"product": "XL", "fare": 29.16, "eta_min": 9}]}
  - call: request_ride(pickup="Koramangala, Bengaluru", dropoff="MG Road")
    reply: {"ride_id": "rd_8JmX2c5Vq", "status": "accepted", "driver": {"name": "Suresh", "rating": 4.83}, "vehicle": "White Maruti Dzire", "plate": "KA 05 MN 7314", "eta_min": 6}
  - call: request_ride(pickup="Södermalm, Stockholm", dropoff="Solna")
    reply: {"ride_id": "rd_Tn61bWz0e", "status": "arriving", "driver": {"name": "Yusuf", "rating": 4.91}, "vehicle": "Grey Volvo V60", "plate": "KLP 47D", "eta_min": 2}
---
version: 1
name: invoicing
episodes: independent
tools:
  create_invoice: Draft an invoice.
  list_overdue: List late invoices.
steps:
  - call: create_invoice(client="Marlow & Finch", net=1800, vat_percent=20, issued="2025-04-01")
    reply: {"number": "INV-2025-0387", "client": "Marlow & Finch", "net": 1800, "vat": 360, "total": 2160, "due": "2025-05-01", "status": "draft"}
  - call: list_overdue(min_days=10)
    reply: {"count": 2, "invoices": [{"number": "INV-2024-0912", "client": "Oakline Studio", "balance": 640.5, "days_late": 38}, {"number": "INV-2024-0971", "client": "Brandt GmbH", "balance": 2318.0, "days_late": 14}]}
  - call: create_invoice(client="Kowhai Design", net=640, vat_percent=15, issued="2026-03-10")
    reply: {"number": "INV-2026-0154", "client": "Kowhai Design", "net": 640, "vat": 96, "total": 736, "due": "2026-04-09", "status": "draft"}
---
version: 1
name: paper-search
domain: search
episodes: independent
tools:
  search_papers: Search research papers.
  get_author: Describe a researcher.
steps:
  - call: search_papers(query="residual networks")
    reply: {"total": 9416, "papers": [{"title": "Deep Residual Learning for Image Recognition", "year": 2016, "venue": "CVPR"}, {"title": "Wide Residual Networks", "year": 2016, "venue": "BMVC"}]}
  - call: search_papers(query="microplastics in soil", since=2024)
    reply: {"total": 1278, "papers": [{"title": "Polyester fibres alter water retention in loam", "year": 2024, "citations": 37}, {"title": "Earthworm uptake of plastic mulch fragments", "year": 2025, "citations": 6}]}
  - call: get_author(name="Leila Haddadi")
    reply: {"id": "A5038217694", "name": "Leila Haddadi", "affiliation": "University of Twente", "field": "Fluid dynamics", "works": 64, "h_index": 23}
---
version: 1
name: world-clock
episodes: independent
tools:
  get_time: Current time in a city.
  convert_units: Convert a measure.
steps:
  - call: get_time(city="Kathmandu")
    reply: {"city": "Kathmandu", "timezone": "Asia/Kathmandu", "local_time": "2025-02-11T18:27:43+05:45", "utc_offset": "+05:45", "dst": false}
  - call: get_time(city="Denver")
    reply: {"city": "Denver", "timezone": "America/Denver", "local_time": "2026-07-03T06:49:15-06:00", "abbreviation": "MDT", "dst": true}
  - call: convert_units(value=12, from="mi", to="km")
    reply: {"value": 12, "from": "mi", "to": "km", "result": 19.312, "quantity": "length"}
  - call: convert_units(value=5, from="kg", to="seconds")
    outcome: error
    reply: {"error": {"code": "incompatible_units", "message": "Cannot convert kg (mass) to seconds (time).", "status": 422}}
---
version: 1
name: job-board
domain: search
episodes: independent
tools:
  search_jobs: Search vacancies.
  apply: Send an application.
steps:
  - call: search_jobs(query="data analyst", city="Manchester")
    reply: {"total": 126, "jobs": [{"title": "Junior Data Analyst", "company": "Pennine Water", "salary": "£29,500"}, {"title": "Senior Insight Analyst", "company": "Loop Media", "salary": null}]}
  - call: apply(job_id="J-770412", name="Bianca Ferraro")
    reply: {"application_id": "app_6Rw2nYh8", "job_id": "J-770412", "applicant": "Bianca Ferraro", "status": "received", "submitted_at": "2025-05-27T19:33:02Z"}
  - call: search_jobs(query="electrician", city="Perth")
    reply: {"total": 58, "jobs": [{"title": "Solar Electrician", "company": "Swan Coast Energy", "type": "full_time"}, {"title": "Maintenance Electrician", "company": "Ironbark Services", "type": "contract"}]}
---
version: 1
name: transactional-email
episodes: independent
tools:
  send_email: Send an email.
  verify_address: Check an address.
steps:
  - call: send_email(to="jonas.weber@posteo.de", subject="Your receipt")
    reply: {"message_id": "0193f6a2-7c4e-4b81-9d35-e80a5c17fb62", "to": "jonas.weber@posteo.de", "subject": "Your receipt", "status": "queued", "queued_at": "2024-12-16T12:45:09Z"}
  - call: verify_address(email="amara@gmial.com")
    reply: {"email": "amara@gmial.com", "deliverable": false, "reason": "no_mx_record", "suggestion": "amara@gmail.com", "disposable": false}
  - call: send_email(to="lucy.harper", subject="Agenda")
    outcome: error
    reply: {"error": {"code": "invalid_recipient", "message": "\"lucy.harper\" is not an email address.", "status": 422}}
  - call: verify_address(email="billing@stonebridge.ie")
    reply: {"email": "billing@stonebridge.ie", "deliverable": true, "role_account": true, "suggestion": null, "score": 0.87}
---
version: 1
name: chemistry-data
episodes: independent
tools:
  get_element: Describe an element.
  get_compound: Describe a compound.
steps:
  - call: get_element(symbol="Cu")
    reply: {"symbol": "Cu", "name": "Copper", "atomic_number": 29, "atomic_mass": 63.546, "category": "transition metal", "melting_point_c": 1084.6}
  - call: get_compound(name="caffeine")
    reply: {"name": "caffeine", "formula": "C8H10N4O2", "molar_mass": 194.19, "cas": "58-08-2", "appearance": "white powder"}
  - call: get_compound(name="ethanol")
    reply: {"name": "ethanol", "formula": "C2H6O", "molar_mass": 46.07, "boiling_point_c": 78.4, "flammable": true}
---
version: 1
name: text-analysis
episodes: independent
tools:
  sentiment: Score the tone of text.
  extract_entities: Find names in text.
steps:
  - call: sentiment(text="The battery died after two days. Awful.")
    reply: {"label": "negative", "score": -0.87, "topics": ["battery life"], "language": "en"}
  - call: extract_entities(text="Maria joined Siemens in Madrid.")
    reply: {"entities": [{"text": "Maria", "type": "PERSON"}, {"text": "Siemens", "type": "ORG"}, {"text": "Madrid", "type": "LOCATION"}], "language": "en"}
  - call: sentiment(text="Friendly staff and a lovely view!")
    reply: {"label": "positive", "score": 0.93, "topics": ["staff", "view"], "language": "en"}
---
version: 1
name: rail-timetable
episodes: independent
tools:
  next_departures: Trains leaving a station.
  get_fare: Price a journey.
steps:
  - call: next_departures(station="Zürich HB")
    reply: {"station": "Zürich HB", "departures": [{"train": "IC 1", "to": "Genève", "time": "14:32", "platform": "32"}, {"train": "IR 70", "to": "Luzern", "time": "14:35", "platform": "6"}]}
  - call: get_fare(from="Rome", to="Florence", class=2)
    reply: {"from": "Rome", "to": "Florence", "operator": "Trenitalia", "service": "Frecciarossa", "duration_min": 96, "price": 44.9, "currency": "EUR"}
  - call: next_departures(station="York")
    reply: {"station": "York", "departures": [{"to": "London Kings Cross", "time": "08:02", "delay_min": 0}, {"to": "Edinburgh", "time": "08:09", "delay_min": 7}, {"to": "Leeds", "time": "08:17", "delay_min": 2}]}
