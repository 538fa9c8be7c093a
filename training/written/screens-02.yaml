# Model-written training data: more commands, pages and screens that reply in text.
version: 1
name: git-history
domain: terminal
episodes: independent
steps:
  - {call: git clone https://github.com/pallets/click.git, reply: "Cloning into 'click'...\nReceiving objects: 100% (14382/14382), 4.21 MiB, done.\nResolving deltas: 100% (9674/9674), done."}
  - {call: git pull, reply: "Updating 2ac71f0..e93b4d8\nFast-forward\n lib/cache.rb | 6 ++++--\n 1 file changed, 4 insertions(+), 2 deletions(-)"}
  - {call: git remote -v, reply: "origin\tgit@github.com:oakline/api.git (fetch)\norigin\tgit@github.com:oakline/api.git (push)"}
  - {call: git status, reply: "On branch main\nYour branch is up to date with 'origin/main'.\n\nnothing to commit, working tree clean"}
  - {call: git tag, reply: "v0.9.2\nv1.0.0\nv1.1.0"}
  - {call: git rebase main, reply: "Successfully rebased and updated refs/heads/feature/export."}
  - {call: git show -s, reply: "commit 5be0a97\nAuthor: Nadia Karim <nadia@oakline.dev>\nDate:   Tue Sep 9 14:31:07 2025 +0200\n\n    Retry failed uploads"}
  - {call: git checkout hotfx, outcome: error, reply: "error: pathspec 'hotfx' did not match any file(s) known to git\n[exit status 1]"}
  - {call: git reset --hard HEAD~1, reply: "HEAD is now at a64c2e1 Add pagination to search"}
  - {call: gh pr create --fill, reply: "https://github.com/oakline/api/pull/318"}
---
version: 1
name: package-managers
domain: terminal
episodes: independent
steps:
  - {call: pip install httpx, reply: "Collecting httpx\n  Downloading httpx-0.28.1-py3-none-any.whl (73 kB)\nSuccessfully installed httpcore-1.0.9 httpx-0.28.1"}
  - {call: pip show numpy, reply: "Name: numpy\nVersion: 2.2.4\nSummary: Fundamental package for array computing in Python\nLocation: /opt/venv/lib/python3.12/site-packages"}
  - {call: pip uninstall -y six, reply: "Found existing installation: six 1.17.0\nUninstalling six-1.17.0:\n  Successfully uninstalled six-1.17.0"}
  - {call: pip install pandsa, outcome: error, reply: "ERROR: No matching distribution found for pandsa\n[exit status 1]"}
  - {call: npm install zod, reply: "added 1 package, and audited 412 packages in 2s\n\nfound 0 vulnerabilities"}
  - {call: npm run dev, reply: "> storefront@0.4.0 dev\n> vite\n\n  VITE v6.2.3  ready in 384 ms\n  Local: http://localhost:5173/"}
  - {call: npm run deploy, outcome: error, reply: "npm error Missing script: \"deploy\"\n[exit status 1]"}
  - {call: npm view express version, reply: "5.1.0"}
  - {call: sudo apt install -y jq, reply: "Reading package lists... Done\nUnpacking jq (1.7.1-3build1) ...\nSetting up jq (1.7.1-3build1) ..."}
  - {call: go test ./..., reply: "ok  \tferrite/parser\t0.214s\nok  \tferrite/store\t1.087s"}
  - {call: make, reply: "gcc -O2 -c main.c\ngcc -O2 -c table.c\ngcc -o lookup main.o table.o"}
  - {call: pytest tests/test_auth.py -q, reply: ".........\n9 passed in 0.63s"}
  - {call: java --version, reply: "openjdk 21.0.6 2025-01-21\nOpenJDK Runtime Environment (build 21.0.6+7)"}
---
version: 1
name: containers-and-infrastructure
domain: terminal
episodes: independent
steps:
  - {call: docker compose up -d, reply: "Network wiki_default  Created\nContainer wiki-db-1  Started\nContainer wiki-web-1  Started"}
  - {call: docker build -q -t reports ., reply: "sha256:7d41e0b9c35af862"}
  - {call: docker volume ls, reply: "DRIVER    VOLUME NAME\nlocal     grafana_data\nlocal     wiki_uploads"}
  - {call: docker exec cache redis-cli ping, reply: "PONG"}
  - {call: docker rm old-proxy, outcome: error, reply: "Error response from daemon: No such container: old-proxy\n[exit status 1]"}
  - {call: terraform plan, reply: "  + google_storage_bucket.assets will be created\n\nPlan: 1 to add, 0 to change, 0 to destroy."}
  - {call: helm list, reply: "NAME      REVISION  STATUS    CHART\ngrafana   4         deployed  grafana-8.10.1\nloki      2         deployed  loki-6.27.0"}
  - {call: sudo nginx -t, reply: "nginx: the configuration file /etc/nginx/nginx.conf syntax is ok\nnginx: configuration file /etc/nginx/nginx.conf test is successful"}
---
version: 1
name: everyday-shell
domain: terminal
episodes: independent
steps:
  - {call: ls, reply: "Dockerfile  README.md  package.json  src  tests"}
  - {call: ls -l reports, reply: "total 96\n-rw-r--r-- 1 ana staff 41208 Mar  3 09:12 february.csv\n-rw-r--r-- 1 ana staff 52977 Apr  2 10:47 march.csv"}
  - {call: whoami, reply: "deploy"}
  - {call: date, reply: "Thu Oct 16 13:08:42 UTC 2025"}
  - {call: head -3 people.csv, reply: "id,name,city\n1,Rosa Alvarez,Lima\n2,Henrik Dahl,Oslo"}
  - {call: grep -rn TODO src, reply: "src/cart.js:48:// TODO: handle coupons\nsrc/mail.js:112:// TODO: retry on timeout"}
  - {call: wc -l access.log, reply: "28417 access.log"}
  - {call: du -sh Downloads, reply: "6.3G\tDownloads"}
  - {call: find . -name "*.yml", reply: "./docker-compose.yml\n./.github/workflows/ci.yml"}
  - {call: cat /etc/os-release, reply: "PRETTY_NAME=\"Ubuntu 24.04.2 LTS\"\nNAME=\"Ubuntu\"\nVERSION_ID=\"24.04\"\nID=ubuntu"}
  - {call: ps, reply: "  PID TTY          TIME CMD\n 3184 pts/0    00:00:00 bash\n 3971 pts/0    00:00:00 ps"}
  - {call: which python3, reply: "/usr/bin/python3"}
  - {call: mkdir -p build/assets, reply: ""}
  - {call: unzip fonts.zip, reply: "Archive:  fonts.zip\n  inflating: Inter-Regular.ttf\n  inflating: Inter-Bold.ttf"}
  - {call: rm backups, outcome: error, reply: "rm: cannot remove 'backups': Is a directory\n[exit status 1]"}
  - {call: htpo, outcome: error, reply: "bash: htpo: command not found\n[exit status 127]"}
  - {call: crontab -l, reply: "30 2 * * * /usr/local/bin/backup.sh\n0 9 * * 1 /home/deploy/weekly_report.py"}
  - {call: curl -I https://example.com, reply: "HTTP/2 200\ncontent-type: text/html\ncontent-length: 1256\ncache-control: max-age=3600"}
  - {call: echo $SHELL, reply: "/bin/zsh"}
---
version: 1
name: everyday-websites
domain: web
episodes: independent
steps:
  - {call: goto /pricing, reply: "heading \"Plans and pricing\"\ntext \"Starter, $9 a month\"\ntext \"Team, $29 a month\"\nbutton \"Start free trial\""}
  - {call: click link "Contact us", reply: "heading \"Contact us\"\ntextbox \"Name\"\ntextbox \"Email\"\ntextbox \"Message\"\nbutton \"Send\""}
  - {call: click button "Subscribe", reply: "status \"Thanks! Check your inbox to confirm.\"\nlink \"Back to the blog\""}
  - {call: goto /careers, reply: "heading \"Open roles\"\nlink \"Backend Engineer, Remote\"\nlink \"Account Manager, Dublin\"\ncombobox \"Team\" value=\"All\""}
  - {call: click tab "Issues", reply: "tab \"Issues\" selected\nlink \"#214 Crash on empty config\"\nlink \"#209 Support ARM builds\"\nbutton \"New issue\""}
  - {call: select combobox "Country" "Canada", reply: "combobox \"Country\" value=\"Canada\"\ncombobox \"Province\"\ntextbox \"Postal code\""}
  - {call: goto /courses/statistics, reply: "heading \"Introduction to Statistics\"\ntext \"Lesson 4 of 12\"\nlink \"Mean and median\"\nbutton \"Continue\""}
  - {call: goto /old-dashboard, outcome: error, reply: "heading \"404 Page not found\"\ntext \"We could not find /old-dashboard.\"\nlink \"Go to the home page\""}
  - {call: click link "Statements", reply: "heading \"Statements\"\nlink \"January 2026, PDF\"\nlink \"December 2025, PDF\"\nbutton \"Download all\""}
  - {call: fill searchbox "Search" "lentil", reply: "searchbox \"Search\" value=\"lentil\" focused\noption \"lentil soup\"\noption \"lentil curry\""}
  - {call: click button "Delete project", reply: "dialog \"Delete this project?\"\ntext \"This cannot be undone.\"\nbutton \"Cancel\"\nbutton \"Delete\""}
  - {call: check checkbox "I accept the terms", reply: "checkbox \"I accept the terms\" checked\nbutton \"Create account\""}
  - {call: click button "Export", outcome: error, reply: "Error: no button named \"Export\" is on the page."}
  - {call: scroll down, reply: "heading \"Frequently asked questions\"\nbutton \"Can I cancel at any time?\"\nbutton \"Do you offer student prices?\"\nlink \"Privacy policy\""}
---
version: 1
name: phone-apps
domain: mobile
episodes: independent
steps:
  - {call: open app "Messages", reply: "title \"Messages\"\nitem \"Mum, See you at six, 14:02\"\nitem \"Diego, Sent a photo, Yesterday\"\nbutton \"Start chat\""}
  - {call: tap "Bluetooth", reply: "title \"Bluetooth\"\nswitch \"Use Bluetooth\" on\nitem \"Pixel Buds, Connected\"\nbutton \"Pair new device\""}
  - {call: open app "Spotify", reply: "title \"Good evening\"\nitem \"Liked Songs\"\nitem \"Discover Weekly\"\ntab \"Home\" selected\ntab \"Search\""}
  - {call: type "On my way", reply: "textfield \"Message\" value=\"On my way\" focused\nbutton \"Send\""}
  - {call: tap "Storage", reply: "title \"Storage\"\ntext \"87 GB used of 128 GB\"\nitem \"Photos, 34 GB\"\nitem \"Apps, 29 GB\""}
  - {call: open app "Camera", reply: "dialog \"Allow Camera to take pictures and record video?\"\nbutton \"While using the app\"\nbutton \"Don't allow\""}
  - {call: swipe down, reply: "text \"Tue, 8 Jul\"\nnotification \"Calendar, Team sync in 10 minutes\"\nnotification \"Gmail, 3 new messages\"\nbutton \"Clear all\""}
  - {call: press home, reply: "icon \"Phone\"\nicon \"Chrome\"\nicon \"Maps\"\nicon \"Photos\""}
  - {call: open app "Ledgerly", outcome: error, reply: "Error: the app \"Ledgerly\" is not installed."}
  - {call: tap "Directions", reply: "title \"Directions\"\ntext \"18 min, 7.4 km\"\ntext \"Fastest route, light traffic\"\nbutton \"Start\""}
  - {call: long press "IMG_2093", reply: "title \"1 selected\"\nbutton \"Share\"\nbutton \"Add to album\"\nbutton \"Delete\""}
  - {call: open app "Contacts", reply: "title \"Contacts\"\nitem \"Abby Chen\"\nitem \"Arjun Patel\"\nitem \"Bruno Silva\"\nbutton \"Create contact\""}
---
version: 1
name: desktop-programs
domain: desktop
episodes: independent
steps:
  - {call: open "Visual Studio Code", reply: "window \"main.py - Visual Studio Code\"\ntree \"Explorer\"\ntab \"main.py\" selected\nstatus \"Ln 1, Col 1\""}
  - {call: click menu "Edit", reply: "menu \"Edit\"\nmenuitem \"Undo\"\nmenuitem \"Cut\"\nmenuitem \"Copy\"\nmenuitem \"Paste\""}
  - {call: press Ctrl+P, reply: "dialog \"Print\"\ncombobox \"Printer\" value=\"HP LaserJet M404\"\nspinbutton \"Copies\" value=1\nbutton \"Print\""}
  - {call: double-click "Documents", reply: "window \"Documents\"\nitem \"Taxes 2025\"\nitem \"cover-letter.docx\"\nitem \"floor-plan.pdf\"\nstatus \"3 items\""}
  - {call: open "Task Manager", reply: "window \"Task Manager\"\nrow \"Firefox, 6.2% CPU, 1,480 MB\"\nrow \"Slack, 0.8% CPU, 512 MB\"\nbutton \"End task\""}
  - {call: press Alt+F4, reply: "dialog \"Save changes to Untitled?\"\nbutton \"Save\"\nbutton \"Don't Save\"\nbutton \"Cancel\""}
  - {call: right-click "demo.mp4", reply: "menu \"demo.mp4\"\nmenuitem \"Open\"\nmenuitem \"Rename\"\nmenuitem \"Properties\""}
  - {call: click button "New slide", reply: "window \"Roadmap.pptx\"\ntextbox \"Click to add title\"\nstatus \"Slide 7 of 7\""}
  - {call: open "E:/scans/form.pdf", outcome: error, reply: "dialog \"Location is not available\"\ntext \"E:/scans/form.pdf could not be found.\"\nbutton \"OK\""}
  - {call: click "Sound", reply: "window \"Settings\"\ncombobox \"Output\" value=\"Headphones\"\nslider \"Volume\" value=35\ncheckbox \"Mute\" unchecked"}
  - {call: click button "Mute", reply: "window \"Zoom Meeting\"\nstatus \"You are muted\"\nbutton \"Unmute\"\nbutton \"Leave\""}
---
version: 1
name: general-search
domain: search
episodes: independent
steps:
  - {call: search capital of Australia, reply: "1. Canberra - Wikipedia\n   en.wikipedia.org/wiki/Canberra\n   Canberra is the capital city of Australia."}
  - {call: search css center a div, reply: "1. Center an element - MDN\n   developer.mozilla.org\n   Set display: flex, then justify-content and align-items to center.\n2. Centering in CSS - css-tricks.com"}
  - {call: search how long to boil an egg, reply: "1. How to boil an egg - bbcgoodfood.com\n   Six minutes for a soft yolk, ten for hard.\n2. Perfect boiled eggs - seriouseats.com"}
  - {call: search who painted The Starry Night, reply: "1. The Starry Night - Wikipedia\n   An oil painting by Vincent van Gogh, made in June 1889."}
  - {call: search fix a dripping tap, reply: "1. How to fix a dripping tap - diy.com\n   Turn off the water and replace the washer.\n2. Tap repair in 5 minutes - youtube.com"}
  - {call: search speed of light, reply: "1. Speed of light - britannica.com\n   Light travels at 299,792,458 metres per second in a vacuum."}
  - {call: search what is an index fund, reply: "1. Index funds explained - investopedia.com\n   A fund that tracks a market index such as the S&P 500.\n2. Index funds - vanguard.com"}
  - {call: search qzxvb plorth 88, reply: "No results found for \"qzxvb plorth 88\"."}
  - {call: search 2022 World Cup winner, reply: "1. 2022 FIFA World Cup - Wikipedia\n   Argentina beat France on penalties in the final."}
  - {call: open https://docs.python.org/3/library/json.html, reply: "json - JSON encoder and decoder\nUse json.dumps() to write JSON and json.loads() to parse it."}
  - {call: open https://intranet.corvid.dev/payroll, outcome: error, reply: "Error 403: access to intranet.corvid.dev is forbidden."}
  - {call: search things to do in Lisbon, reply: "1. Best of Lisbon - lonelyplanet.com\n   Ride tram 28, walk the Alfama and see Belem Tower.\n2. Lisbon guide - timeout.com"}
  - {call: search beginner 5k plan, reply: "1. Couch to 5K - nhs.uk\n   Three runs a week for nine weeks.\n2. Your first 5K - runnersworld.com"}
