# Model-written training data: values that are invented early and then repeated, changed or deleted.
version: 1
name: lending-library
tools: {borrow: Borrow a book., renew: Extend a loan., get_loan: Read a loan., give_back: Return a book., list_loans: Open loans.}
steps:
  - call: borrow(title="Dune")
    reply: {"loan_id": "L-58213", "title": "Dune", "author": "Frank Herbert", "due": "2025-05-06"}
  - call: borrow(title="Emma")
    reply: {"loan_id": "L-60947", "title": "Emma", "author": "Jane Austen", "due": "2025-05-13"}
  - call: renew(loan_id="L-58213", days=14)
    reply: {"loan_id": "L-58213", "title": "Dune", "author": "Frank Herbert", "due": "2025-05-20"}
  - call: get_loan(loan_id="L-60947")
    reply: {"loan_id": "L-60947", "title": "Emma", "author": "Jane Austen", "due": "2025-05-13"}
  - call: give_back(loan_id="L-60947")
    reply: {"loan_id": "L-60947", "title": "Emma", "returned": true}
  - call: list_loans()
    reply: {"loans": [{"loan_id": "L-58213", "title": "Dune", "due": "2025-05-20"}], "total": 1}
  - call: renew(loan_id="L-60947", days=7)
    outcome: error
    reply: {"error": {"code": "loan_closed", "message": "Loan L-60947 was already returned.", "status": 409}}
---
version: 1
name: managed-databases
tools: {create_db: Create a database., get_db: Describe a database., resize_db: Change storage., drop_db: Delete a database., ping: Service health., list_regions: Regions., get_quota: Account limits.}
steps:
  - call: create_db(name="ledger")
    reply: {"id": "db-7qx41m", "name": "ledger", "host": "calm-reef-82.pgcloud.io", "storage_gb": 20}
  - call: create_db(name="scratch")
    reply: {"id": "db-k93tze", "name": "scratch", "host": "wild-pine-16.pgcloud.io", "storage_gb": 10}
  - {call: ping(), history: true, reply: {"ok": true}}
  - {call: list_regions(), history: true, reply: {"regions": ["fra", "iad", "sin"]}}
  - {call: get_quota(), history: true, reply: {"used": 2, "limit": 5}}
  - {call: ping(), history: true, reply: {"ok": true}}
  - call: get_db(name="ledger")
    reply: {"id": "db-7qx41m", "name": "ledger", "host": "calm-reef-82.pgcloud.io", "storage_gb": 20}
  - call: resize_db(id="db-7qx41m", storage_gb=80)
    reply: {"id": "db-7qx41m", "name": "ledger", "storage_gb": 80, "previous_gb": 20}
  - call: drop_db(id="db-k93tze")
    reply: {"id": "db-k93tze", "name": "scratch", "deleted": true}
  - {call: get_quota(), history: true, reply: {"used": 1, "limit": 5}}
  - {call: list_regions(), history: true, reply: {"regions": ["fra", "iad", "sin"]}}
  - call: get_db(name="scratch")
    outcome: error
    reply: {"error": {"code": "database_not_found", "message": "No database is named scratch.", "status": 404}}
  - call: get_db(name="ledger")
    reply: {"id": "db-7qx41m", "name": "ledger", "host": "calm-reef-82.pgcloud.io", "storage_gb": 80}
---
version: 1
name: hair-salon
tools: {book: Book a visit., move: Change the time., get_visit: Read a visit., cancel: Cancel a visit.}
steps:
  - call: book(service="haircut", time="2026-03-10T11:00")
    reply: {"ref": "HS4K9", "service": "haircut", "stylist": "Bianca", "time": "2026-03-10T11:00", "price": 48}
  - call: book(service="beard trim", time="2026-03-12T17:30")
    reply: {"ref": "WN27C", "service": "beard trim", "stylist": "Yusuf", "time": "2026-03-12T17:30", "price": 22}
  - call: move(ref="HS4K9", time="2026-03-11T09:15")
    reply: {"ref": "HS4K9", "service": "haircut", "stylist": "Bianca", "time": "2026-03-11T09:15", "price": 48}
  - call: cancel(ref="WN27C")
    reply: {"ref": "WN27C", "status": "cancelled", "refund": 22}
  - call: get_visit(ref="HS4K9")
    reply: {"ref": "HS4K9", "service": "haircut", "stylist": "Bianca", "time": "2026-03-11T09:15", "price": 48}
  - call: cancel(ref="WN27C")
    outcome: error
    reply: {"error": {"code": "already_cancelled", "message": "Visit WN27C is already cancelled.", "status": 409}}
---
version: 1
name: customer-records
tools: {get_customer: Read a customer., update_customer: Change a customer.}
steps:
  - call: get_customer(id=3071)
    reply: {"id": 3071, "name": "Sofia Marchetti", "email": "sofia.m@libero.it", "city": "Turin", "plan": "pro"}
  - call: get_customer(id=8845)
    reply: {"id": 8845, "name": "Kwame Boateng", "email": "kboateng@gmail.com", "city": "Accra", "plan": "free"}
  - call: get_customer(id=1296)
    reply: {"id": 1296, "name": "Hana Sato", "email": "hana@satodesign.jp", "city": "Kyoto", "plan": "team"}
  - call: update_customer(id=8845, plan="pro")
    reply: {"id": 8845, "name": "Kwame Boateng", "email": "kboateng@gmail.com", "city": "Accra", "plan": "pro"}
  - call: get_customer(id=3071)
    reply: {"id": 3071, "name": "Sofia Marchetti", "email": "sofia.m@libero.it", "city": "Turin", "plan": "pro"}
  - call: get_customer(id=5530)
    reply: {"id": 5530, "name": "Owen Pritchard", "email": "owenp@btinternet.com", "city": "Cardiff", "plan": "free"}
  - call: get_customer(id=8845)
    reply: {"id": 8845, "name": "Kwame Boateng", "email": "kboateng@gmail.com", "city": "Accra", "plan": "pro"}
---
version: 1
name: transit-card
tools: {get_card: Read a card., top_up: Add money., pay_fare: Pay a fare., line_status: Line status.}
steps:
  - call: get_card(id="TC-90412")
    reply: {"id": "TC-90412", "holder": "Mina Farouk", "balance": 14}
  - call: top_up(id="TC-90412", amount=20)
    reply: {"id": "TC-90412", "added": 20, "balance": 34}
  - {call: line_status(line="Red"), history: true, reply: {"line": "Red", "status": "good service"}}
  - {call: line_status(line="Blue"), history: true, reply: {"line": "Blue", "status": "minor delays"}}
  - call: get_card(id="TC-27758")
    reply: {"id": "TC-27758", "holder": "Peter Novak", "balance": 2}
  - call: pay_fare(id="TC-90412", amount=3)
    reply: {"id": "TC-90412", "paid": 3, "balance": 31}
  - {call: line_status(line="Green"), history: true, reply: {"line": "Green", "status": "closed"}}
  - {call: line_status(line="Gold"), history: true, reply: {"line": "Gold", "status": "good service"}}
  - call: pay_fare(id="TC-27758", amount=5)
    outcome: error
    reply: {"error": {"code": "insufficient_balance", "message": "The fare is 5 but the balance is 2.", "status": 402}}
  - call: get_card(id="TC-90412")
    reply: {"id": "TC-90412", "holder": "Mina Farouk", "balance": 31}
---
version: 1
name: training-runs
tools: {start_run: Start a run., get_run: Read a run., best_run: The most accurate run., delete_run: Delete a run.}
steps:
  - call: start_run(model="resnet50")
    reply: {"run_id": "brisk-lake-41", "model": "resnet50", "status": "running"}
  - call: start_run(model="vit-base")
    reply: {"run_id": "amber-owl-77", "model": "vit-base", "status": "running"}
  - call: get_run(run_id="brisk-lake-41")
    reply: {"run_id": "brisk-lake-41", "model": "resnet50", "status": "finished", "accuracy": 0.874}
  - call: get_run(run_id="amber-owl-77")
    reply: {"run_id": "amber-owl-77", "model": "vit-base", "status": "finished", "accuracy": 0.912}
  - call: best_run()
    reply: {"run_id": "amber-owl-77", "model": "vit-base", "accuracy": 0.912}
  - call: delete_run(run_id="amber-owl-77")
    reply: {"run_id": "amber-owl-77", "deleted": true}
  - call: best_run()
    reply: {"run_id": "brisk-lake-41", "model": "resnet50", "accuracy": 0.874}
---
version: 1
name: parcel-lockers
tools: {deposit: Leave a parcel., find_parcel: Find a parcel., collect: Collect a parcel., site_info: About a site.}
steps:
  - call: deposit(recipient="Noor")
    reply: {"recipient": "Noor", "locker": "B14", "code": "739205"}
  - call: deposit(recipient="Felix")
    reply: {"recipient": "Felix", "locker": "D03", "code": "186472"}
  - {call: site_info(site="north"), history: true, reply: {"site": "north", "free": 11}}
  - {call: site_info(site="station"), history: true, reply: {"site": "station", "free": 0}}
  - {call: deposit(recipient="Tess"), history: true, reply: {"recipient": "Tess", "locker": "A22", "code": "504918"}}
  - {call: site_info(site="campus"), history: true, reply: {"site": "campus", "free": 26}}
  - {call: site_info(site="mall"), history: true, reply: {"site": "mall", "free": 7}}
  - call: find_parcel(recipient="Noor")
    reply: {"recipient": "Noor", "locker": "B14", "code": "739205"}
  - call: collect(code="186472")
    reply: {"recipient": "Felix", "locker": "D03", "collected": true}
  - call: find_parcel(recipient="Felix")
    outcome: error
    reply: {"error": {"code": "no_parcel", "message": "No parcel is waiting for Felix.", "status": 404}}
  - call: find_parcel(recipient="Tess")
    reply: {"recipient": "Tess", "locker": "A22", "code": "504918"}
---
version: 1
name: blog-posts
tools: {create_post: Draft a post., publish: Publish a post., get_post: Read a post., list_posts: List posts., delete_post: Delete a post.}
steps:
  - call: create_post(title="Why we moved to Rust")
    reply: {"id": 4182, "title": "Why we moved to Rust", "slug": "why-we-moved-to-rust", "status": "draft"}
  - call: create_post(title="Hiring update")
    reply: {"id": 4207, "title": "Hiring update", "slug": "hiring-update", "status": "draft"}
  - call: publish(id=4182)
    reply: {"id": 4182, "status": "published", "url": "https://blog.corvid.dev/why-we-moved-to-rust"}
  - call: list_posts()
    reply: {"posts": [{"id": 4182, "status": "published"}, {"id": 4207, "status": "draft"}], "total": 2}
  - call: delete_post(id=4207)
    reply: {"id": 4207, "deleted": true}
  - call: get_post(id=4182)
    reply: {"id": 4182, "title": "Why we moved to Rust", "slug": "why-we-moved-to-rust", "status": "published"}
  - call: publish(id=4207)
    outcome: error
    reply: {"error": {"code": "post_not_found", "message": "Post 4207 does not exist.", "status": 404}}
---
version: 1
name: office-laptops
tools: {get_asset: Read an asset., assign: Hand out an asset., find_by_owner: Assets of a person.}
steps:
  - call: get_asset(tag="IT-0418")
    reply: {"tag": "IT-0418", "model": "ThinkPad T14", "serial": "PF4X92LM", "owner": "Ravi Menon"}
  - call: get_asset(tag="IT-0973")
    reply: {"tag": "IT-0973", "model": "MacBook Pro 14", "serial": "C7HQ61WD", "owner": "Lucy Tran"}
  - call: assign(tag="IT-0418", owner="Jonas Weber")
    reply: {"tag": "IT-0418", "owner": "Jonas Weber", "previous_owner": "Ravi Menon"}
  - call: get_asset(tag="IT-0255")
    reply: {"tag": "IT-0255", "model": "Dell XPS 13", "serial": "8ZK3RV5", "owner": "Aisha Bello"}
  - call: find_by_owner(owner="Lucy Tran")
    reply: {"owner": "Lucy Tran", "assets": [{"tag": "IT-0973", "model": "MacBook Pro 14"}]}
  - call: get_asset(tag="IT-0418")
    reply: {"tag": "IT-0418", "model": "ThinkPad T14", "serial": "PF4X92LM", "owner": "Jonas Weber"}
  - call: find_by_owner(owner="Ravi Menon")
    reply: {"owner": "Ravi Menon", "assets": []}
---
version: 1
name: data-exports
tools: {start_export: Export a table., get_export: Read an export., whoami: The signed-in account., count_rows: Count rows.}
steps:
  - call: start_export(table="signups")
    reply: {"id": "e52c9a07-1bd4-4f68-83ae-6c09d7b2f145", "table": "signups", "status": "queued"}
  - {call: whoami(), history: true, reply: {"email": "ops@larkfield.io"}}
  - {call: count_rows(table="visits"), history: true, reply: {"table": "visits", "rows": 771034}}
  - {call: count_rows(table="signups"), history: true, reply: {"table": "signups", "rows": 5862}}
  - {call: count_rows(table="teams"), history: true, reply: {"table": "teams", "rows": 319}}
  - call: start_export(table="teams")
    reply: {"id": "90af3d6b-7e21-4c05-b9d8-24f1c85e7a30", "table": "teams", "status": "queued"}
  - {call: count_rows(table="plans"), history: true, reply: {"table": "plans", "rows": 4}}
  - call: get_export(table="signups")
    reply: {"id": "e52c9a07-1bd4-4f68-83ae-6c09d7b2f145", "table": "signups", "status": "done", "rows": 5862}
  - call: get_export(table="teams")
    reply: {"id": "90af3d6b-7e21-4c05-b9d8-24f1c85e7a30", "table": "teams", "status": "done", "rows": 319}
  - call: whoami()
    reply: {"email": "ops@larkfield.io"}
---
version: 1
name: auction-lots
tools: {get_lot: Read a lot., bid: Place a bid.}
steps:
  - call: get_lot(lot=212)
    reply: {"lot": 212, "item": "Omega Seamaster, 1968", "high_bid": 940, "bids": 7}
  - call: get_lot(lot=87)
    reply: {"lot": 87, "item": "Oak writing desk", "high_bid": 165, "bids": 3}
  - call: bid(lot=212, amount=900)
    outcome: error
    reply: {"error": {"code": "bid_too_low", "message": "A bid must be above 940.", "status": 422}}
  - call: bid(lot=212, amount=1000)
    reply: {"lot": 212, "item": "Omega Seamaster, 1968", "high_bid": 1000, "bids": 8}
  - call: get_lot(lot=87)
    reply: {"lot": 87, "item": "Oak writing desk", "high_bid": 165, "bids": 3}
  - call: get_lot(lot=340)
    reply: {"lot": 340, "item": "Persian wool rug", "high_bid": 420, "bids": 12}
  - call: get_lot(lot=212)
    reply: {"lot": 212, "item": "Omega Seamaster, 1968", "high_bid": 1000, "bids": 8}
---
version: 1
name: vpn-peers
tools: {add_peer: Add a device., get_peer: Read a device., rename_peer: Rename a device., remove_peer: Remove a device., list_peers: List devices.}
steps:
  - call: add_peer(name="laptop")
    reply: {"id": "nP4x7R", "name": "laptop", "ip": "100.84.17.203"}
  - call: add_peer(name="nas")
    reply: {"id": "nG8c2V", "name": "nas", "ip": "100.71.240.9"}
  - call: rename_peer(id="nP4x7R", name="work-laptop")
    reply: {"id": "nP4x7R", "name": "work-laptop", "ip": "100.84.17.203"}
  - call: add_peer(name="nas")
    outcome: error
    reply: {"error": {"code": "name_taken", "message": "Device nG8c2V is already named nas.", "status": 409}}
  - call: remove_peer(id="nG8c2V")
    reply: {"id": "nG8c2V", "name": "nas", "removed": true}
  - call: add_peer(name="tablet")
    reply: {"id": "nJ5w0T", "name": "tablet", "ip": "100.96.58.132"}
  - call: list_peers()
    reply: {"peers": [{"name": "work-laptop", "ip": "100.84.17.203"}, {"name": "tablet", "ip": "100.96.58.132"}]}
  - call: get_peer(id="nG8c2V")
    outcome: error
    reply: {"error": {"code": "peer_not_found", "message": "Device nG8c2V does not exist.", "status": 404}}
---
version: 1
name: job-candidates
tools: {search: Find candidates., advance: Change a stage., get_candidate: Read a candidate., get_role: Read a role.}
steps:
  - call: search(skill="Kotlin")
    reply: {"candidates": [{"id": "cd_613", "name": "Marta Zielinska", "years": 6}, {"id": "cd_208", "name": "Andre Costa", "years": 3}]}
  - {call: get_role(id="r1"), history: true, reply: {"id": "r1", "title": "Android engineer"}}
  - {call: get_role(id="r2"), history: true, reply: {"id": "r2", "title": "Product designer"}}
  - call: search(skill="Figma")
    reply: {"candidates": [{"id": "cd_974", "name": "Leila Nasser", "years": 8}, {"id": "cd_451", "name": "Ben Holloway", "years": 2}]}
  - call: advance(id="cd_208", stage="interview")
    reply: {"id": "cd_208", "name": "Andre Costa", "stage": "interview"}
  - {call: get_role(id="r3"), history: true, reply: {"id": "r3", "title": "Data analyst"}}
  - {call: get_role(id="r4"), history: true, reply: {"id": "r4", "title": "Support lead"}}
  - call: advance(id="cd_974", stage="offer")
    reply: {"id": "cd_974", "name": "Leila Nasser", "stage": "offer"}
  - call: get_candidate(id="cd_208")
    reply: {"id": "cd_208", "name": "Andre Costa", "skill": "Kotlin", "years": 3, "stage": "interview"}
  - call: get_candidate(id="cd_613")
    reply: {"id": "cd_613", "name": "Marta Zielinska", "skill": "Kotlin", "years": 6, "stage": "applied"}
---
version: 1
name: share-trading
tools: {quote: Price a share., buy: Buy shares., get_trade: Read a trade., positions: Holdings.}
steps:
  - call: quote(symbol="KO")
    reply: {"symbol": "KO", "name": "Coca-Cola", "price": 70.5}
  - call: quote(symbol="NFLX")
    reply: {"symbol": "NFLX", "name": "Netflix", "price": 982.4}
  - call: buy(symbol="KO", shares=10)
    reply: {"trade_id": "T8830521", "symbol": "KO", "shares": 10, "price": 70.5, "total": 705.0}
  - call: buy(symbol="NFLX", shares=1)
    reply: {"trade_id": "T8841976", "symbol": "NFLX", "shares": 1, "price": 982.4, "total": 982.4}
  - call: get_trade(trade_id="T8830521")
    reply: {"trade_id": "T8830521", "symbol": "KO", "shares": 10, "price": 70.5, "total": 705.0}
  - call: positions()
    reply: {"positions": [{"symbol": "KO", "shares": 10}, {"symbol": "NFLX", "shares": 1}]}
---
version: 1
name: car-workshop
tools: {open_job: Book a repair., get_job: Read a job., close_job: Finish a job.}
steps:
  - call: open_job(plate="KD21 XRP", work="brake pads")
    reply: {"job": "J-7716", "plate": "KD21 XRP", "mechanic": "Stefan", "estimate": 185, "status": "open"}
  - call: open_job(plate="LM68 TWA", work="clutch")
    reply: {"job": "J-7752", "plate": "LM68 TWA", "mechanic": "Carla", "estimate": 720, "status": "open"}
  - call: close_job(job="J-7716")
    reply: {"job": "J-7716", "plate": "KD21 XRP", "charged": 185, "status": "closed"}
  - call: get_job(job="J-7752")
    reply: {"job": "J-7752", "plate": "LM68 TWA", "mechanic": "Carla", "estimate": 720, "status": "open"}
  - call: get_job(job="J-7716")
    reply: {"job": "J-7716", "plate": "KD21 XRP", "mechanic": "Stefan", "estimate": 185, "status": "closed"}
---
version: 1
name: settings-store
tools: {get_setting: Read a setting., set_setting: Write a setting., unset_setting: Remove a setting.}
steps:
  - call: get_setting(key="smtp_host")
    reply: {"key": "smtp_host", "value": "smtp.postwing.net", "version": 3}
  - call: get_setting(key="max_upload_mb")
    reply: {"key": "max_upload_mb", "value": 25, "version": 1}
  - {call: get_setting(key="locale"), history: true, reply: {"key": "locale", "value": "en-AU", "version": 2}}
  - {call: get_setting(key="theme"), history: true, reply: {"key": "theme", "value": "dark", "version": 6}}
  - call: set_setting(key="max_upload_mb", value=100)
    reply: {"key": "max_upload_mb", "value": 100, "previous": 25, "version": 2}
  - {call: get_setting(key="page_size"), history: true, reply: {"key": "page_size", "value": 50, "version": 1}}
  - call: unset_setting(key="theme")
    reply: {"key": "theme", "removed": true, "previous": "dark"}
  - call: get_setting(key="timezone")
    reply: {"key": "timezone", "value": "Australia/Sydney", "version": 4}
  - call: get_setting(key="smtp_host")
    reply: {"key": "smtp_host", "value": "smtp.postwing.net", "version": 3}
  - call: get_setting(key="theme")
    outcome: error
    reply: {"error": {"code": "setting_not_found", "message": "No setting is named theme.", "status": 404}}
  - call: get_setting(key="max_upload_mb")
    reply: {"key": "max_upload_mb", "value": 100, "version": 2}
  - call: get_setting(key="locale")
    reply: {"key": "locale", "value": "en-AU", "version": 2}
---
version: 1
name: scratch-folder
domain: terminal
steps:
  - {call: mktemp -d, reply: "/tmp/tmp.Xr82KfqL"}
  - {call: cd /tmp/tmp.Xr82KfqL, reply: ""}
  - {call: echo "build 5127 passed" > result.txt, reply: ""}
  - {call: hostname, reply: "ci-runner-07"}
  - {call: mv result.txt last.txt, reply: ""}
  - {call: ls, reply: "last.txt"}
  - {call: cat last.txt, reply: "build 5127 passed"}
  - {call: cat result.txt, outcome: error, reply: "cat: result.txt: No such file or directory\n[exit status 1]"}
  - {call: pwd, reply: "/tmp/tmp.Xr82KfqL"}
  - {call: uname -n, reply: "ci-runner-07"}
---
version: 1
name: release-branch
domain: terminal
steps:
  - {call: git commit -am "Fix rounding in totals", reply: "[main 8d3f1a6] Fix rounding in totals\n 1 file changed, 2 insertions(+), 1 deletion(-)"}
  - {call: git switch -c release/2.4, reply: "Switched to a new branch 'release/2.4'"}
  - {call: git commit -am "Bump version", reply: "[release/2.4 c07be52] Bump version\n 2 files changed, 2 insertions(+), 2 deletions(-)"}
  - {call: git log --oneline -2, reply: "c07be52 Bump version\n8d3f1a6 Fix rounding in totals"}
  - {call: git switch main, reply: "Switched to branch 'main'"}
  - {call: git rev-parse --short HEAD, reply: "8d3f1a6"}
  - {call: git branch -D release/2.4, reply: "Deleted branch release/2.4 (was c07be52)."}
  - {call: git switch release/2.4, outcome: error, reply: "fatal: invalid reference: release/2.4\n[exit status 128]"}
---
version: 1
name: campsite-pitches
tools: {reserve: Reserve a pitch., get_stay: Read a stay., extend: Add nights., release: Cancel a stay.}
steps:
  - call: reserve(guest="Ida Berg", nights=2)
    reply: {"code": "CP-K62M", "guest": "Ida Berg", "pitch": 31, "nights": 2, "total": 60}
  - call: reserve(guest="Tom Avery", nights=1)
    reply: {"code": "CP-9RDX", "guest": "Tom Avery", "pitch": 8, "nights": 1, "total": 24}
  - call: extend(code="CP-K62M", nights=1)
    reply: {"code": "CP-K62M", "guest": "Ida Berg", "pitch": 31, "nights": 3, "total": 90}
  - call: release(code="CP-9RDX")
    reply: {"code": "CP-9RDX", "pitch": 8, "released": true, "refund": 24}
  - call: get_stay(code="CP-K62M")
    reply: {"code": "CP-K62M", "guest": "Ida Berg", "pitch": 31, "nights": 3, "total": 90}
  - call: get_stay(code="CP-9RDX")
    outcome: error
    reply: {"error": {"code": "stay_not_found", "message": "Stay CP-9RDX was cancelled.", "status": 404}}
---
version: 1
name: photo-albums
tools: {upload: Upload a photo., get_photo: Read a photo., move_photo: File a photo in an album., list_album: List an album.}
steps:
  - call: upload(file="harbour.jpg")
    reply: {"id": "ph_u61Qe", "file": "harbour.jpg", "size_kb": 2841, "album": "Inbox"}
  - call: upload(file="logo.png")
    reply: {"id": "ph_Z39sb", "file": "logo.png", "size_kb": 76, "album": "Inbox"}
  - call: move_photo(id="ph_u61Qe", album="Norway")
    reply: {"id": "ph_u61Qe", "file": "harbour.jpg", "album": "Norway"}
  - call: list_album(album="Inbox")
    reply: {"album": "Inbox", "photos": [{"id": "ph_Z39sb", "file": "logo.png"}], "count": 1}
  - call: get_photo(id="ph_u61Qe")
    reply: {"id": "ph_u61Qe", "file": "harbour.jpg", "size_kb": 2841, "album": "Norway"}
