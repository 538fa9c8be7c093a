# Model-written training data: screens, prompts and commands that reply in text.
version: 1
name: git-checkout
domain: terminal
episodes: independent
steps:
  - call: git status --short
    reply: " M src/router.ts\n M README.md\n?? src/retry.ts"
  - call: git log --oneline -3
    reply: "7c1e94a Handle empty carts at checkout\nb20f6d3 Bump eslint to 9.14\ne58a071 Add order history page"
  - call: git switch -c fix/timezone
    reply: "Switched to a new branch 'fix/timezone'"
  - call: git commit -am "Trim whitespace in usernames"
    reply: "[main 4fd82c6] Trim whitespace in usernames\n 2 files changed, 14 insertions(+), 3 deletions(-)"
  - call: git add docs/install.md
    reply: ""
  - call: git merge feature/search
    outcome: error
    reply: "Auto-merging src/index.ts\nCONFLICT (content): Merge conflict in src/index.ts\nAutomatic merge failed; fix conflicts and then commit the result.\n[exit status 1]"
  - call: git push origin main
    reply: "To github.com:tidewell/shop.git\n   91ab3e7..d60c5f2  main -> main"
  - call: git branch
    reply: "  develop\n  feature/dark-mode\n* main"
  - call: git stauts
    outcome: error
    reply: "git: 'stauts' is not a git command. See 'git --help'.\n\nThe most similar command is\n\tstatus\n[exit status 1]"
  - call: git diff --stat
    reply: " api/auth.py   | 11 ++++++++---\n tests/util.py |  2 +-\n 2 files changed, 9 insertions(+), 4 deletions(-)"
  - call: git stash
    reply: "Saved working directory and index state WIP on develop: 3b9e0d4 Cache tax rates"
---
version: 1
name: docker-host
domain: terminal
episodes: independent
steps:
  - call: docker ps --format "{{.Names}} {{.Status}}"
    reply: "api Up 3 hours (healthy)\npostgres Up 2 days\nredis Up 2 days"
  - call: docker pull nginx:1.27
    reply: "1.27: Pulling from library/nginx\na2318d6c47ec: Pull complete\nStatus: Downloaded newer image for nginx:1.27\ndocker.io/library/nginx:1.27"
  - call: docker stop billing-worker
    reply: "billing-worker"
  - call: docker logs --tail 3 gateway
    reply: "2025-04-17T09:21:04Z INFO listening on :8443\n2025-04-17T09:21:39Z INFO GET /health 200 2ms\n2025-04-17T09:22:11Z WARN upstream slow: orders 1840ms"
  - call: docker images
    reply: "REPOSITORY   TAG         IMAGE ID       SIZE\nshop-api     2.6.1       5f8c03be71da   214MB\npostgres     16-alpine   c97d14a6e082   251MB"
  - call: docker run MyApp
    outcome: error
    reply: "docker: invalid reference format: repository name (library/MyApp) must be lowercase.\n[exit status 125]"
  - call: docker compose up -d
    reply: "Network blog_default  Created\nContainer blog-db-1  Started\nContainer blog-web-1  Started"
  - call: docker volume create pgdata
    reply: "pgdata"
---
version: 1
name: kubernetes-cluster
domain: terminal
episodes: independent
steps:
  - call: kubectl get pods -n payments
    reply: "NAME                      READY   STATUS             RESTARTS   AGE\nledger-6d8f7b5c94-x2kqp   1/1     Running            0          4d7h\nrefunds-79c4d6f8b-m9wzt   0/1     CrashLoopBackOff   12         43m"
  - call: kubectl scale deployment search --replicas=5
    reply: "deployment.apps/search scaled"
  - call: kubectl apply -f ingress.yaml
    reply: "ingress.networking.k8s.io/storefront configured"
  - call: kubectl rollout status deployment/mailer
    reply: "Waiting for deployment \"mailer\" rollout to finish: 2 of 3 updated replicas are available...\ndeployment \"mailer\" successfully rolled out"
  - call: kubectl get podz
    outcome: error
    reply: "error: the server doesn't have a resource type \"podz\"\n[exit status 1]"
  - call: kubectl get nodes
    reply: "NAME       STATUS   ROLES           AGE    VERSION\ncp-1       Ready    control-plane   112d   v1.30.4\nworker-1   Ready    <none>          87d    v1.30.4"
  - call: kubectl create namespace preview
    reply: "namespace/preview created"
---
version: 1
name: python-project
domain: swe
episodes: independent
steps:
  - call: pip install httpx
    reply: "Collecting httpx\n  Downloading httpx-0.28.1-py3-none-any.whl (73 kB)\nInstalling collected packages: httpx\nSuccessfully installed httpx-0.28.1"
  - call: pytest -q tests/test_dates.py
    reply: ".............                [100%]\n13 passed in 0.47s"
  - call: pytest -q tests/test_cart.py
    outcome: error
    reply: "....F..                [100%]\nFAILED tests/test_cart.py::test_discount - assert 17.99 == 18.0\n1 failed, 6 passed in 0.82s\n[exit status 1]"
  - call: pip show numpy
    reply: "Name: numpy\nVersion: 2.1.3\nSummary: Fundamental package for array computing in Python\nRequired-by: pandas, scipy"
  - call: python -c "print(2**10)"
    reply: "1024"
  - call: python -c "print(1/0)"
    outcome: error
    reply: "Traceback (most recent call last):\n  File \"<string>\", line 1, in <module>\nZeroDivisionError: division by zero\n[exit status 1]"
  - call: ruff check app/
    reply: "All checks passed!"
  - call: mypy src
    reply: "Success: no issues found in 38 source files"
  - call: grep -rn "TODO" app/
    reply: "app/models.py:74:    # TODO: index this column\napp/views/export.py:19:# TODO: stream large files"
---
version: 1
name: shop-website
domain: web
episodes: independent
steps:
  - call: goto /account/login
    reply: "heading \"Sign in\"\ntextbox \"Email\"\ntextbox \"Password\"\nbutton \"Sign in\"\nlink \"Forgot your password?\""
  - call: click link "Desk lamps"
    reply: "heading \"Desk lamps\"\ntext \"46 products\"\nlink \"Arc LED lamp, $54.90\"\nlink \"Brass reading lamp, $118.00\"\ncombobox \"Sort by\" value=\"Featured\""
  - call: click button "Add to basket"
    reply: "status \"Added to your basket\"\nlink \"Basket (1)\"\nbutton \"Continue shopping\""
  - call: fill textbox "Postcode" "LS6 2QT"
    reply: "textbox \"Postcode\" value=\"LS6 2QT\" focused\nbutton \"Find address\""
  - call: fill textbox "Email" "not-an-email"
    outcome: error
    reply: "textbox \"Email\" value=\"not-an-email\" invalid\nalert \"Enter a valid email address.\"\nbutton \"Continue\" disabled"
  - call: click tab "Reviews"
    reply: "tab \"Reviews\" selected\ntext \"4.4 out of 5, from 213 reviews\"\narticle \"Sturdy, and easy to put together\"\narticle \"The cable is a little short\"\nbutton \"Write a review\""
  - call: select combobox "Size" "Medium"
    reply: "combobox \"Size\" value=\"Medium\"\ntext \"Only 3 left\"\nbutton \"Add to basket\""
  - call: click link "Contact us"
    reply: "heading \"Contact us\"\ntextbox \"Your name\"\ntextbox \"Message\" multiline\nbutton \"Send message\""
  - call: click checkbox "Free delivery"
    reply: "checkbox \"Free delivery\" checked\nstatus \"Showing 19 of 72 products\"\nbutton \"Clear filters\""
---
version: 1
name: android-phone
domain: mobile
episodes: independent
steps:
  - call: tap "Wi-Fi"
    reply: "title \"Wi-Fi\"\nswitch \"Use Wi-Fi\" on\nitem \"Maple_5G, Connected\"\nitem \"BT-K7Q2X9, Secured\"\nbutton \"Add network\""
  - call: open app "Clock"
    reply: "tab \"Alarm\" selected\nswitch \"06:45, Weekdays\" on\nswitch \"09:10, Saturday\" off\nbutton \"Add alarm\""
  - call: tap "Battery"
    reply: "title \"Battery\"\ntext \"63%\"\ntext \"About 9 hr 20 min left\"\nswitch \"Battery Saver\" off"
  - call: tap switch "Dark theme"
    reply: "title \"Display\"\nswitch \"Dark theme\" on\nslider \"Brightness\" value=58"
  - call: type "See you at seven"
    reply: "edittext \"Message\" text=\"See you at seven\" focused\nbutton \"Attach\"\nbutton \"Send\""
  - call: long press "IMG_4417.jpg"
    reply: "text \"1 selected\"\nbutton \"Share\"\nbutton \"Add to album\"\nbutton \"Delete\""
  - call: tap contact "Rosa Delgado"
    reply: "title \"Rosa Delgado\"\ntext \"Mobile +34 612 48 07 93\"\ntext \"rosa.delgado@icloud.com\"\nbutton \"Call\"\nbutton \"Message\""
  - call: swipe down from top
    reply: "text \"Tue 14 May, 17:26\"\nnotification \"Messages: Theo, Are you on your way?\"\nnotification \"Calendar: Yoga at 18:00\"\nbutton \"Clear all\""
  - call: tap at (5200, 90)
    outcome: error
    reply: "The point (5200, 90) is outside the 1080x2400 screen."
---
version: 1
name: office-desktop
domain: desktop
episodes: independent
steps:
  - call: click menu "File"
    reply: "menu \"File\" expanded\nmenuitem \"New\"\nmenuitem \"Open...\"\nmenuitem \"Save\"\nmenuitem \"Print...\""
  - call: press Ctrl+Shift+S
    reply: "dialog \"Save As\"\nedit \"File name\" value=\"Untitled 1.odt\"\ncombobox \"Folder\" value=\"Documents\"\nbutton \"Save\"\nbutton \"Cancel\""
  - call: double-click folder "Downloads"
    reply: "window \"Downloads\"\nlistitem \"bank-statement-june.pdf, 312 KB\"\nlistitem \"holiday.zip, 84.6 MB\"\nstatusbar \"2 items\""
  - call: press Ctrl+F
    reply: "toolbar \"Find\"\nedit \"Search\" focused\ncheckbox \"Match case\" unchecked\nbutton \"Find Next\" disabled"
  - call: type "=12*7" in cell B4
    reply: "cell \"B4\" value=\"84\"\nedit \"Formula\" value=\"=12*7\"\ncell \"B5\" selected"
  - call: right-click file "minutes.docx"
    reply: "menu \"minutes.docx\"\nmenuitem \"Open\"\nmenuitem \"Rename\"\nmenuitem \"Move to Trash\"\nmenuitem \"Properties\""
  - call: click button "Close"
    reply: "dialog \"Save changes to Proposal.odt?\"\nbutton \"Save\" focused\nbutton \"Don't Save\"\nbutton \"Cancel\""
  - call: rename "notes.txt" to "a/b.txt"
    outcome: error
    reply: "dialog \"Cannot rename notes.txt\"\ntext \"A file name cannot contain a slash.\"\nbutton \"OK\""
---
version: 1
name: web-search
domain: search
episodes: independent
steps:
  - call: search how to descale a kettle
    reply: "1. Descale a kettle in ten minutes - tidyhome.co.uk\n   Boil equal parts water and white vinegar, then rinse well.\n2. Citric acid or vinegar? - kitchenlab.com\n   Citric acid works as fast and leaves no smell."
  - call: search height of Mount Kilimanjaro
    reply: "1. Mount Kilimanjaro - en.wikipedia.org\n   A dormant volcano in Tanzania, 5,895 m above sea level.\n2. Routes to Uhuru Peak - trekafrica.org\n   Most climbers take six to eight days."
  - call: search python reverse a list
    reply: "1. How do I reverse a list? - stackoverflow.com\n   Use items.reverse() in place, or items[::-1] for a copy.\n2. Built-in Functions - docs.python.org\n   reversed() returns an iterator that runs backwards."
  - call: search when did the Berlin Wall fall
    reply: "1. Fall of the Berlin Wall - britannica.com\n   The border opened on the night of 9 November 1989.\n2. A city divided - berlin.de\n   The wall had stood since August 1961."
  - call: search qzxvkk plorth 88172
    reply: "No results for \"qzxvkk plorth 88172\". Try different keywords."
  - call: search beginner 5k training plan
    reply: "1. Couch to 5K - nhs.uk\n   Three runs a week for nine weeks, starting with walking.\n2. Your first 5K - stridecoach.com\n   Keep a pace at which you can still talk."
---
version: 1
name: postgres-prompt
episodes: independent
steps:
  - call: SELECT count(*) FROM orders;
    reply: " count\n-------\n 18437\n(1 row)"
  - call: SELECT name, city FROM customers LIMIT 2;
    reply: "     name     |  city\n--------------+--------\n Anouk Visser | Leiden\n Diego Paz    | Quito\n(2 rows)"
  - call: UPDATE products SET active = false WHERE stock = 0;
    reply: "UPDATE 27"
  - call: INSERT INTO tags (name) VALUES ('sale'), ('new');
    reply: "INSERT 0 2"
  - call: SELEC * FROM users;
    outcome: error
    reply: "ERROR:  syntax error at or near \"SELEC\"\nLINE 1: SELEC * FROM users;\n        ^"
  - call: CREATE INDEX ON events (created_at);
    reply: "CREATE INDEX"
  - call: SELECT status, count(*) FROM jobs GROUP BY 1;
    reply: " status | count\n--------+-------\n done   |  2914\n failed |    63\n(2 rows)"
  - call: SELECT 10 / 0;
    outcome: error
    reply: "ERROR:  division by zero"
---
version: 1
name: redis-prompt
steps:
  - call: SET greeting "hello there"
    reply: "OK"
  - call: INCRBY visits 7
    reply: "(integer) 7"
  - call: GET greeting
    reply: "\"hello there\""
  - call: INCR greeting
    outcome: error
    reply: "(error) ERR value is not an integer or out of range"
  - call: INCR visits
    reply: "(integer) 8"
  - call: DEL greeting
    reply: "(integer) 1"
  - call: GET greeting
    reply: "(nil)"
---
version: 1
name: lighthouse-adventure
steps:
  - call: look
    reply: "Keeper's Kitchen\nA cold stove stands under a salt-stained window. Stairs lead up.\nYou can see a tin lantern and a coil of rope."
  - call: take lantern
    reply: "You pick up the tin lantern."
  - call: go up
    reply: "Lamp Room\nThe great lens is cracked. A copper key glints on the sill."
  - call: take lens
    outcome: error
    reply: "The lens is far too heavy to lift."
  - call: take key
    reply: "You pocket the copper key."
  - call: inventory
    reply: "You are carrying:\n  a tin lantern\n  a copper key"
  - call: go down
    reply: "Keeper's Kitchen\nYou can see a coil of rope."
---
version: 1
name: linux-server
domain: terminal
episodes: independent
steps:
  - call: df -h /
    reply: "Filesystem      Size  Used Avail Use% Mounted on\n/dev/nvme0n1p2  234G  147G   76G  66% /"
  - call: ps -eo pid,pcpu,comm --sort=-pcpu | head -4
    reply: "    PID %CPU COMMAND\n  28417 63.2 java\n   1306  8.7 postgres\n    942  1.4 nginx"
  - call: systemctl is-active nginx
    reply: "active"
  - call: systemctl status cron
    reply: "● cron.service - Regular background program processing daemon\n     Loaded: loaded (/lib/systemd/system/cron.service; enabled)\n     Active: active (running) since Mon 2025-06-02 04:11:37 UTC; 6 days ago\n   Main PID: 683 (cron)"
  - call: systemctl restart ngnix
    outcome: error
    reply: "Failed to restart ngnix.service: Unit ngnix.service not found.\n[exit status 5]"
  - call: uptime
    reply: " 14:08:52 up 41 days,  3:17,  2 users,  load average: 0.74, 0.58, 0.49"
  - call: curl -sI https://docs.larkspur.dev
    reply: "HTTP/2 200\ncontent-type: text/html; charset=utf-8\ncontent-length: 18342\ncache-control: max-age=600"
  - call: curl https://api.nowhere.invalid/v1
    outcome: error
    reply: "curl: (6) Could not resolve host: api.nowhere.invalid\n[exit status 6]"
  - call: du -sh /var/log
    reply: "1.7G\t/var/log"
  - call: sudo systemctl reload postgresql
    reply: ""
---
version: 1
name: node-and-rust
domain: swe
episodes: independent
steps:
  - call: npm install zod
    reply: "added 1 package, and audited 418 packages in 2s\n\nfound 0 vulnerabilities"
  - call: npm test
    reply: "PASS src/format.test.js\nPASS src/queue.test.js\nTests: 31 passed, 31 total\nTime:  2.184 s"
  - call: npm run biuld
    outcome: error
    reply: "npm error Missing script: \"biuld\"\nnpm error Did you mean this?\nnpm error   npm run build\n[exit status 1]"
  - call: cargo build
    reply: "   Compiling tinyqueue v0.4.2 (/home/ana/tinyqueue)\n    Finished `dev` profile [unoptimized + debuginfo] target(s) in 6.38s"
  - call: cargo test parser
    reply: "running 2 tests\ntest parser::reads_numbers ... ok\ntest parser::rejects_empty_input ... ok\ntest result: ok. 2 passed; 0 failed; 17 filtered out"
  - call: cargo check
    outcome: error
    reply: "error[E0425]: cannot find value `limit` in this scope\n  --> src/pool.rs:58:21\nerror: could not compile `netpool` (lib) due to 1 previous error\n[exit status 101]"
  - call: node --version
    reply: "v22.11.0"
