# Everyday commands on a given file tree, written by record_shell.py from what bash really printed. A reply must have
# the real outcome and the real output's words, in order, and no other word of the tree.
version: 1
name: shell
environments:
- scenario: &id001
    name: observatory
    domain: terminal
    state:
      user: sam
      cwd: /home/sam/observatory
      files:
        targets.txt: "Vega\nAltair\nDeneb\nRigel\nMizar\n"
        README.md: "# Night log\nClose the dome before dawn.\n"
        logs/dome.log: "INFO shutter opened\nWARN humidity rising\nERROR motor stalled\nINFO shutter closed\n"
        logs/camera.log: "INFO cooling started\nERROR sensor timeout\n"
        config/mount.ini: "latitude=28\nspeed=4\npark=north\n"
    tools:
    - name: bash
      command: '{line}'
      let: {tree: state.files}
  history: []
  cases:
  - call: ls
    outcome: ok
    text:
    - {matches: '(?s)\bREADME\b.*\bmd\b.*\bconfig\b.*\blogs\b.*\btargets\b.*\btxt\b'}
    - {lacks: \b(28|4|Altair|Close|Deneb|ERROR|INFO|Mizar|Night|Rigel|Vega|WARN|before|camera|closed|cooling|dawn|dome|humidity|ini|latitude|log|motor|mount|north|opened|park|rising|sensor|shutter|speed|stalled|started|the|timeout)\b}
  - call: ls logs
    outcome: ok
    text:
    - {matches: '(?s)\bcamera\b.*\blog\b.*\bdome\b.*\blog\b'}
    - {lacks: \b(28|4|Altair|Close|Deneb|ERROR|INFO|Mizar|Night|README|Rigel|Vega|WARN|before|closed|config|cooling|dawn|humidity|ini|latitude|logs|md|motor|mount|north|opened|park|rising|sensor|shutter|speed|stalled|started|targets|the|timeout|txt)\b}
  - call: cat README.md
    outcome: ok
    text:
    - {matches: '(?s)\bNight\b.*\blog\b.*\bClose\b.*\bthe\b.*\bdome\b.*\bbefore\b.*\bdawn\b'}
    - {lacks: \b(28|4|Altair|Deneb|ERROR|INFO|Mizar|README|Rigel|Vega|WARN|camera|closed|config|cooling|humidity|ini|latitude|logs|md|motor|mount|north|opened|park|rising|sensor|shutter|speed|stalled|started|targets|timeout|txt)\b}
  - call: cat config/mount.ini
    outcome: ok
    text:
    - {matches: '(?s)\blatitude\b.*\b28\b.*\bspeed\b.*\b4\b.*\bpark\b.*\bnorth\b'}
    - {lacks: \b(Altair|Close|Deneb|ERROR|INFO|Mizar|Night|README|Rigel|Vega|WARN|before|camera|closed|config|cooling|dawn|dome|humidity|ini|log|logs|md|motor|mount|opened|rising|sensor|shutter|stalled|started|targets|the|timeout|txt)\b}
  - call: head -n 2 targets.txt
    outcome: ok
    text:
    - {matches: '(?s)\bVega\b.*\bAltair\b'}
    - {lacks: \b(28|4|Close|Deneb|ERROR|INFO|Mizar|Night|README|Rigel|WARN|before|camera|closed|config|cooling|dawn|dome|humidity|ini|latitude|log|logs|md|motor|mount|north|opened|park|rising|sensor|shutter|speed|stalled|started|targets|the|timeout|txt)\b}
  - call: tail -n 1 logs/dome.log
    outcome: ok
    text:
    - {matches: '(?s)\bINFO\b.*\bshutter\b.*\bclosed\b'}
    - {lacks: \b(28|4|Altair|Close|Deneb|ERROR|Mizar|Night|README|Rigel|Vega|WARN|before|camera|config|cooling|dawn|dome|humidity|ini|latitude|log|logs|md|motor|mount|north|opened|park|rising|sensor|speed|stalled|started|targets|the|timeout|txt)\b}
  - call: grep ERROR logs/dome.log
    outcome: ok
    text:
    - {matches: '(?s)\bERROR\b.*\bmotor\b.*\bstalled\b'}
    - {lacks: \b(28|4|Altair|Close|Deneb|INFO|Mizar|Night|README|Rigel|Vega|WARN|before|camera|closed|config|cooling|dawn|dome|humidity|ini|latitude|log|logs|md|mount|north|opened|park|rising|sensor|shutter|speed|started|targets|the|timeout|txt)\b}
  - call: grep -c INFO logs/dome.log
    outcome: ok
    text:
    - {matches: '(?s)\b2\b'}
    - {lacks: \b(28|4|Altair|Close|Deneb|ERROR|INFO|Mizar|Night|README|Rigel|Vega|WARN|before|camera|closed|config|cooling|dawn|dome|humidity|ini|latitude|log|logs|md|motor|mount|north|opened|park|rising|sensor|shutter|speed|stalled|started|targets|the|timeout|txt)\b}
  - call: grep -r timeout logs
    outcome: ok
    text:
    - {matches: \blogs\b}
    - {matches: \bcamera\b}
    - {matches: \blog\b}
    - {matches: \bERROR\b}
    - {matches: \bsensor\b}
    - {matches: \btimeout\b}
    - {lacks: \b(28|4|Altair|Close|Deneb|INFO|Mizar|Night|README|Rigel|Vega|WARN|before|closed|config|cooling|dawn|dome|humidity|ini|latitude|md|motor|mount|north|opened|park|rising|shutter|speed|stalled|started|targets|the|txt)\b}
  - call: wc -l targets.txt
    outcome: ok
    text:
    - {matches: '(?s)\b5\b.*\btargets\b.*\btxt\b'}
    - {lacks: \b(28|4|Altair|Close|Deneb|ERROR|INFO|Mizar|Night|README|Rigel|Vega|WARN|before|camera|closed|config|cooling|dawn|dome|humidity|ini|latitude|log|logs|md|motor|mount|north|opened|park|rising|sensor|shutter|speed|stalled|started|the|timeout)\b}
  - call: sort targets.txt
    outcome: ok
    text:
    - {matches: '(?s)\bAltair\b.*\bDeneb\b.*\bMizar\b.*\bRigel\b.*\bVega\b'}
    - {lacks: \b(28|4|Close|ERROR|INFO|Night|README|WARN|before|camera|closed|config|cooling|dawn|dome|humidity|ini|latitude|log|logs|md|motor|mount|north|opened|park|rising|sensor|shutter|speed|stalled|started|targets|the|timeout|txt)\b}
  - call: find . -name '*.log'
    outcome: ok
    text:
    - {matches: \blogs\b}
    - {matches: \bdome\b}
    - {matches: \blog\b}
    - {matches: \bcamera\b}
    - {lacks: \b(28|4|Altair|Close|Deneb|ERROR|INFO|Mizar|Night|README|Rigel|Vega|WARN|before|closed|config|cooling|dawn|humidity|ini|latitude|md|motor|mount|north|opened|park|rising|sensor|shutter|speed|stalled|started|targets|the|timeout|txt)\b}
  - call: echo clear skies
    outcome: ok
    text:
    - {matches: '(?s)\bclear\b.*\bskies\b'}
    - {lacks: \b(28|4|Altair|Close|Deneb|ERROR|INFO|Mizar|Night|README|Rigel|Vega|WARN|before|camera|closed|config|cooling|dawn|dome|humidity|ini|latitude|log|logs|md|motor|mount|north|opened|park|rising|sensor|shutter|speed|stalled|started|targets|the|timeout|txt)\b}
  - call: cat logs/guider.log
    outcome: error
    text:
    - {matches: '(?i)No such file'}
  - call: cd archive
    outcome: error
    text:
    - {matches: '(?i)No such file'}
  - call: rm logs
    outcome: error
    text:
    - {matches: '(?i)Is a directory'}
  - call: mkdir frames
    outcome: ok
    text:
    - {matches: '^\s*(\[exit status 0\])?$'}
- scenario: *id001
  history:
  - {call: mkdir frames, reply: ''}
  cases:
  - call: ls
    outcome: ok
    text:
    - {matches: '(?s)\bREADME\b.*\bmd\b.*\bconfig\b.*\bframes\b.*\blogs\b.*\btargets\b.*\btxt\b'}
    - {lacks: \b(28|4|Altair|Close|Deneb|ERROR|INFO|Mizar|Night|Rigel|Vega|WARN|before|camera|closed|cooling|dawn|dome|humidity|ini|latitude|log|motor|mount|north|opened|park|rising|sensor|shutter|speed|stalled|started|the|timeout)\b}
- scenario: *id001
  history:
  - {call: rm targets.txt, reply: ''}
  cases:
  - call: cat targets.txt
    outcome: error
    text:
    - {matches: '(?i)No such file'}
- scenario: *id001
  history:
  - {call: echo Spica >> targets.txt, reply: ''}
  cases:
  - call: tail -n 2 targets.txt
    outcome: ok
    text:
    - {matches: '(?s)\bMizar\b.*\bSpica\b'}
    - {lacks: \b(28|4|Altair|Close|Deneb|ERROR|INFO|Night|README|Rigel|Vega|WARN|before|camera|closed|config|cooling|dawn|dome|humidity|ini|latitude|log|logs|md|motor|mount|north|opened|park|rising|sensor|shutter|speed|stalled|started|targets|the|timeout|txt)\b}
- scenario: &id002
    name: bakery
    domain: terminal
    state:
      user: sam
      cwd: /home/sam/bakery
      files:
        orders.csv: "customer,item,count\nHugo,baguette,12\nWren,croissant,30\nIsla,baguette,5\n"
        recipes/rye.txt: "flour 500g\nwater 380g\nsalt 10g\n"
        recipes/brioche.txt: "flour 400g\nbutter 200g\neggs 4\nsugar 50g\n"
        .env: "OVEN_TEMP=230\n"
        staff.txt: "Noor\nBea\nCarlos\n"
    tools:
    - name: bash
      command: '{line}'
      let: {tree: state.files}
  history: []
  cases:
  - call: ls -a
    outcome: ok
    text:
    - {matches: '(?s)\benv\b.*\borders\b.*\bcsv\b.*\brecipes\b.*\bstaff\b.*\btxt\b'}
    - {lacks: \b(10g|12|200g|230|30|380g|4|400g|5|500g|50g|Bea|Carlos|Hugo|Isla|Noor|OVEN_TEMP|Wren|baguette|brioche|butter|count|croissant|customer|eggs|flour|item|rye|salt|sugar|water)\b}
  - call: ls recipes
    outcome: ok
    text:
    - {matches: '(?s)\bbrioche\b.*\btxt\b.*\brye\b.*\btxt\b'}
    - {lacks: \b(10g|12|200g|230|30|380g|4|400g|5|500g|50g|Bea|Carlos|Hugo|Isla|Noor|OVEN_TEMP|Wren|baguette|butter|count|croissant|csv|customer|eggs|env|flour|item|orders|recipes|salt|staff|sugar|water)\b}
  - call: cat recipes/rye.txt
    outcome: ok
    text:
    - {matches: '(?s)\bflour\b.*\b500g\b.*\bwater\b.*\b380g\b.*\bsalt\b.*\b10g\b'}
    - {lacks: \b(12|200g|230|30|4|400g|5|50g|Bea|Carlos|Hugo|Isla|Noor|OVEN_TEMP|Wren|baguette|brioche|butter|count|croissant|csv|customer|eggs|env|item|orders|recipes|rye|staff|sugar|txt)\b}
  - call: cat .env
    outcome: ok
    text:
    - {matches: '(?s)\bOVEN_TEMP\b.*\b230\b'}
    - {lacks: \b(10g|12|200g|30|380g|4|400g|5|500g|50g|Bea|Carlos|Hugo|Isla|Noor|Wren|baguette|brioche|butter|count|croissant|csv|customer|eggs|env|flour|item|orders|recipes|rye|salt|staff|sugar|txt|water)\b}
  - call: head -1 orders.csv
    outcome: ok
    text:
    - {matches: '(?s)\bcustomer\b.*\bitem\b.*\bcount\b'}
    - {lacks: \b(10g|12|200g|230|30|380g|4|400g|5|500g|50g|Bea|Carlos|Hugo|Isla|Noor|OVEN_TEMP|Wren|baguette|brioche|butter|croissant|csv|eggs|env|flour|orders|recipes|rye|salt|staff|sugar|txt|water)\b}
  - call: tail -2 recipes/brioche.txt
    outcome: ok
    text:
    - {matches: '(?s)\beggs\b.*\b4\b.*\bsugar\b.*\b50g\b'}
    - {lacks: \b(10g|12|200g|230|30|380g|400g|5|500g|Bea|Carlos|Hugo|Isla|Noor|OVEN_TEMP|Wren|baguette|brioche|butter|count|croissant|csv|customer|env|flour|item|orders|recipes|rye|salt|staff|txt|water)\b}
  - call: grep baguette orders.csv
    outcome: ok
    text:
    - {matches: '(?s)\bHugo\b.*\bbaguette\b.*\b12\b.*\bIsla\b.*\bbaguette\b.*\b5\b'}
    - {lacks: \b(10g|200g|230|30|380g|4|400g|500g|50g|Bea|Carlos|Noor|OVEN_TEMP|Wren|brioche|butter|count|croissant|csv|customer|eggs|env|flour|item|orders|recipes|rye|salt|staff|sugar|txt|water)\b}
  - call: grep -l butter recipes/rye.txt recipes/brioche.txt
    outcome: ok
    text:
    - {matches: '(?s)\brecipes\b.*\bbrioche\b.*\btxt\b'}
    - {lacks: \b(10g|12|200g|230|30|380g|4|400g|5|500g|50g|Bea|Carlos|Hugo|Isla|Noor|OVEN_TEMP|Wren|baguette|butter|count|croissant|csv|customer|eggs|env|flour|item|orders|rye|salt|staff|sugar|water)\b}
  - call: cut -d, -f1 orders.csv
    outcome: ok
    text:
    - {matches: '(?s)\bcustomer\b.*\bHugo\b.*\bWren\b.*\bIsla\b'}
    - {lacks: \b(10g|12|200g|230|30|380g|4|400g|5|500g|50g|Bea|Carlos|Noor|OVEN_TEMP|baguette|brioche|butter|count|croissant|csv|eggs|env|flour|item|orders|recipes|rye|salt|staff|sugar|txt|water)\b}
  - call: wc -l recipes/brioche.txt
    outcome: ok
    text:
    - {matches: '(?s)\b4\b.*\brecipes\b.*\bbrioche\b.*\btxt\b'}
    - {lacks: \b(10g|12|200g|230|30|380g|400g|5|500g|50g|Bea|Carlos|Hugo|Isla|Noor|OVEN_TEMP|Wren|baguette|butter|count|croissant|csv|customer|eggs|env|flour|item|orders|rye|salt|staff|sugar|water)\b}
  - call: sort -r staff.txt
    outcome: ok
    text:
    - {matches: '(?s)\bNoor\b.*\bCarlos\b.*\bBea\b'}
    - {lacks: \b(10g|12|200g|230|30|380g|4|400g|5|500g|50g|Hugo|Isla|OVEN_TEMP|Wren|baguette|brioche|butter|count|croissant|csv|customer|eggs|env|flour|item|orders|recipes|rye|salt|staff|sugar|txt|water)\b}
  - call: cat staff.txt | tr a-z A-Z
    outcome: ok
    text:
    - {matches: '(?s)\bNOOR\b.*\bBEA\b.*\bCARLOS\b'}
    - {lacks: \b(10g|12|200g|230|30|380g|4|400g|5|500g|50g|Bea|Carlos|Hugo|Isla|Noor|OVEN_TEMP|Wren|baguette|brioche|butter|count|croissant|csv|customer|eggs|env|flour|item|orders|recipes|rye|salt|staff|sugar|txt|water)\b}
  - call: ls invoices
    outcome: error
    text:
    - {matches: '(?i)No such file'}
  - call: cat recipes
    outcome: error
    text:
    - {matches: '(?i)Is a directory'}
  - call: mkdir recipes
    outcome: error
    text:
    - {matches: '(?i)File exists'}
  - call: bakectl status
    outcome: error
    text:
    - {matches: '(?i)not found'}
  - call: cp staff.txt rota.txt
    outcome: ok
    text:
    - {matches: '^\s*(\[exit status 0\])?$'}
- scenario: *id002
  history:
  - {call: cp staff.txt rota.txt, reply: ''}
  cases:
  - call: cat rota.txt
    outcome: ok
    text:
    - {matches: '(?s)\bNoor\b.*\bBea\b.*\bCarlos\b'}
    - {lacks: \b(10g|12|200g|230|30|380g|4|400g|5|500g|50g|Hugo|Isla|OVEN_TEMP|Wren|baguette|brioche|butter|count|croissant|csv|customer|eggs|env|flour|item|orders|recipes|rye|salt|staff|sugar|txt|water)\b}
- scenario: *id002
  history:
  - {call: mv orders.csv done.csv, reply: ''}
  cases:
  - call: ls
    outcome: ok
    text:
    - {matches: '(?s)\bdone\b.*\bcsv\b.*\brecipes\b.*\bstaff\b.*\btxt\b'}
    - {lacks: \b(10g|12|200g|230|30|380g|4|400g|5|500g|50g|Bea|Carlos|Hugo|Isla|Noor|OVEN_TEMP|Wren|baguette|brioche|butter|count|croissant|customer|eggs|env|flour|item|orders|rye|salt|sugar|water)\b}
- scenario: *id002
  history:
  - {call: touch recipes/scone.txt, reply: ''}
  cases:
  - call: ls recipes
    outcome: ok
    text:
    - {matches: '(?s)\bbrioche\b.*\btxt\b.*\brye\b.*\btxt\b.*\bscone\b.*\btxt\b'}
    - {lacks: \b(10g|12|200g|230|30|380g|4|400g|5|500g|50g|Bea|Carlos|Hugo|Isla|Noor|OVEN_TEMP|Wren|baguette|butter|count|croissant|csv|customer|eggs|env|flour|item|orders|recipes|salt|staff|sugar|water)\b}
- scenario: &id003
    name: ferry
    domain: terminal
    state:
      user: sam
      cwd: /home/sam/ferry
      files:
        timetable.txt: "0715 Oban\n0930 Mull\n1245 Iona\n1600 Tiree\n"
        fares.json: "{\"adult\": 8, \"child\": 4, \"car\": 35}\n"
        crew/deck.txt: "Ewan\nMorag\nFinlay\n"
        crew/engine.txt: "Ishbel\nDougal\n"
        scripts/horn.sh: "#!/bin/sh\necho toot\n"
    tools:
    - name: bash
      command: '{line}'
      let: {tree: state.files}
  history: []
  cases:
  - call: ls crew
    outcome: ok
    text:
    - {matches: '(?s)\bdeck\b.*\btxt\b.*\bengine\b.*\btxt\b'}
    - {lacks: \b(0715|0930|1245|1600|35|4|8|Dougal|Ewan|Finlay|Iona|Ishbel|Morag|Mull|Oban|Tiree|adult|bin|car|child|crew|echo|fares|horn|json|scripts|sh|timetable|toot)\b}
  - call: ls *.txt
    outcome: ok
    text:
    - {matches: '(?s)\btimetable\b.*\btxt\b'}
    - {lacks: \b(0715|0930|1245|1600|35|4|8|Dougal|Ewan|Finlay|Iona|Ishbel|Morag|Mull|Oban|Tiree|adult|bin|car|child|crew|deck|echo|engine|fares|horn|json|scripts|sh|toot)\b}
  - call: cat fares.json
    outcome: ok
    text:
    - {matches: '(?s)\badult\b.*\b8\b.*\bchild\b.*\b4\b.*\bcar\b.*\b35\b'}
    - {lacks: \b(0715|0930|1245|1600|Dougal|Ewan|Finlay|Iona|Ishbel|Morag|Mull|Oban|Tiree|bin|crew|deck|echo|engine|fares|horn|json|scripts|sh|timetable|toot|txt)\b}
  - call: cat crew/deck.txt crew/engine.txt
    outcome: ok
    text:
    - {matches: '(?s)\bEwan\b.*\bMorag\b.*\bFinlay\b.*\bIshbel\b.*\bDougal\b'}
    - {lacks: \b(0715|0930|1245|1600|35|4|8|Iona|Mull|Oban|Tiree|adult|bin|car|child|crew|deck|echo|engine|fares|horn|json|scripts|sh|timetable|toot|txt)\b}
  - call: head -n 3 timetable.txt
    outcome: ok
    text:
    - {matches: '(?s)\b0715\b.*\bOban\b.*\b0930\b.*\bMull\b.*\b1245\b.*\bIona\b'}
    - {lacks: \b(1600|35|4|8|Dougal|Ewan|Finlay|Ishbel|Morag|Tiree|adult|bin|car|child|crew|deck|echo|engine|fares|horn|json|scripts|sh|timetable|toot|txt)\b}
  - call: sed -n 2p timetable.txt
    outcome: ok
    text:
    - {matches: '(?s)\b0930\b.*\bMull\b'}
    - {lacks: \b(0715|1245|1600|35|4|8|Dougal|Ewan|Finlay|Iona|Ishbel|Morag|Oban|Tiree|adult|bin|car|child|crew|deck|echo|engine|fares|horn|json|scripts|sh|timetable|toot|txt)\b}
  - call: grep Iona timetable.txt
    outcome: ok
    text:
    - {matches: '(?s)\b1245\b.*\bIona\b'}
    - {lacks: \b(0715|0930|1600|35|4|8|Dougal|Ewan|Finlay|Ishbel|Morag|Mull|Oban|Tiree|adult|bin|car|child|crew|deck|echo|engine|fares|horn|json|scripts|sh|timetable|toot|txt)\b}
  - call: grep -v Morag crew/deck.txt
    outcome: ok
    text:
    - {matches: '(?s)\bEwan\b.*\bFinlay\b'}
    - {lacks: \b(0715|0930|1245|1600|35|4|8|Dougal|Iona|Ishbel|Morag|Mull|Oban|Tiree|adult|bin|car|child|crew|deck|echo|engine|fares|horn|json|scripts|sh|timetable|toot|txt)\b}
  - call: grep -n Tiree timetable.txt
    outcome: ok
    text:
    - {matches: '(?s)\b4\b.*\b1600\b.*\bTiree\b'}
    - {lacks: \b(0715|0930|1245|35|8|Dougal|Ewan|Finlay|Iona|Ishbel|Morag|Mull|Oban|adult|bin|car|child|crew|deck|echo|engine|fares|horn|json|scripts|sh|timetable|toot|txt)\b}
  - call: awk '{print $2}' timetable.txt
    outcome: ok
    text:
    - {matches: '(?s)\bOban\b.*\bMull\b.*\bIona\b.*\bTiree\b'}
    - {lacks: \b(0715|0930|1245|1600|35|4|8|Dougal|Ewan|Finlay|Ishbel|Morag|adult|bin|car|child|crew|deck|echo|engine|fares|horn|json|scripts|sh|timetable|toot|txt)\b}
  - call: cat crew/engine.txt | wc -l
    outcome: ok
    text:
    - {matches: '(?s)\b2\b'}
    - {lacks: \b(0715|0930|1245|1600|35|4|8|Dougal|Ewan|Finlay|Iona|Ishbel|Morag|Mull|Oban|Tiree|adult|bin|car|child|crew|deck|echo|engine|fares|horn|json|scripts|sh|timetable|toot|txt)\b}
  - call: find crew -type f
    outcome: ok
    text:
    - {matches: \bcrew\b}
    - {matches: \bdeck\b}
    - {matches: \btxt\b}
    - {matches: \bengine\b}
    - {lacks: \b(0715|0930|1245|1600|35|4|8|Dougal|Ewan|Finlay|Iona|Ishbel|Morag|Mull|Oban|Tiree|adult|bin|car|child|echo|fares|horn|json|scripts|sh|timetable|toot)\b}
  - call: sh scripts/horn.sh
    outcome: ok
    text:
    - {matches: '(?s)\btoot\b'}
    - {lacks: \b(0715|0930|1245|1600|35|4|8|Dougal|Ewan|Finlay|Iona|Ishbel|Morag|Mull|Oban|Tiree|adult|bin|car|child|crew|deck|echo|engine|fares|horn|json|scripts|sh|timetable|txt)\b}
  - call: basename crew/deck.txt
    outcome: ok
    text:
    - {matches: '(?s)\bdeck\b.*\btxt\b'}
    - {lacks: \b(0715|0930|1245|1600|35|4|8|Dougal|Ewan|Finlay|Iona|Ishbel|Morag|Mull|Oban|Tiree|adult|bin|car|child|crew|echo|engine|fares|horn|json|scripts|sh|timetable|toot)\b}
  - call: head manifest.txt
    outcome: error
    text:
    - {matches: '(?i)No such file'}
  - call: rmdir crew
    outcome: error
    text:
    - {matches: '(?i)not empty'}
  - call: cd fares.json
    outcome: error
    text:
    - {matches: '(?i)Not a directory'}
  - call: rm scripts/horn.sh
    outcome: ok
    text:
    - {matches: '^\s*(\[exit status 0\])?$'}
- scenario: *id003
  history:
  - {call: rm -r scripts, reply: ''}
  cases:
  - call: ls
    outcome: ok
    text:
    - {matches: '(?s)\bcrew\b.*\bfares\b.*\bjson\b.*\btimetable\b.*\btxt\b'}
    - {lacks: \b(0715|0930|1245|1600|35|4|8|Dougal|Ewan|Finlay|Iona|Ishbel|Morag|Mull|Oban|Tiree|adult|bin|car|child|deck|echo|engine|horn|scripts|sh|toot)\b}
- scenario: *id003
  history:
  - {call: echo cancelled > timetable.txt, reply: ''}
  cases:
  - call: cat timetable.txt
    outcome: ok
    text:
    - {matches: '(?s)\bcancelled\b'}
    - {lacks: \b(0715|0930|1245|1600|35|4|8|Dougal|Ewan|Finlay|Iona|Ishbel|Morag|Mull|Oban|Tiree|adult|bin|car|child|crew|deck|echo|engine|fares|horn|json|scripts|sh|timetable|toot|txt)\b}
- scenario: &id004
    name: kennel
    domain: terminal
    state:
      user: sam
      cwd: /home/sam/kennel
      files:
        dogs.csv: "name,breed,run\nJuno,collie,3\nBasil,beagle,7\nPixel,poodle,1\nOtto,beagle,5\n"
        feeding.txt: "kibble\nkibble\nraw\ntinned\ntinned\n"
        notes/juno.md: "Afraid of thunder.\nLoves tennis balls.\n"
        notes/basil.md: "Needs ear drops twice daily.\n"
        weights.txt: "19\n11\n6\n14\n"
    tools:
    - name: bash
      command: '{line}'
      let: {tree: state.files}
  history: []
  cases:
  - call: ls -1
    outcome: ok
    text:
    - {matches: '(?s)\bdogs\b.*\bcsv\b.*\bfeeding\b.*\btxt\b.*\bnotes\b.*\bweights\b.*\btxt\b'}
    - {lacks: \b(1|11|14|19|3|5|6|7|Afraid|Basil|Juno|Loves|Needs|Otto|Pixel|balls|basil|beagle|breed|collie|daily|drops|ear|juno|kibble|md|name|of|poodle|raw|run|tennis|thunder|tinned|twice)\b}
  - call: ls notes/
    outcome: ok
    text:
    - {matches: '(?s)\bbasil\b.*\bmd\b.*\bjuno\b.*\bmd\b'}
    - {lacks: \b(1|11|14|19|3|5|6|7|Afraid|Basil|Juno|Loves|Needs|Otto|Pixel|balls|beagle|breed|collie|csv|daily|dogs|drops|ear|feeding|kibble|name|notes|of|poodle|raw|run|tennis|thunder|tinned|twice|txt|weights)\b}
  - call: cat notes/basil.md
    outcome: ok
    text:
    - {matches: '(?s)\bNeeds\b.*\bear\b.*\bdrops\b.*\btwice\b.*\bdaily\b'}
    - {lacks: \b(1|11|14|19|3|5|6|7|Afraid|Basil|Juno|Loves|Otto|Pixel|balls|basil|beagle|breed|collie|csv|dogs|feeding|juno|kibble|md|name|notes|of|poodle|raw|run|tennis|thunder|tinned|txt|weights)\b}
  - call: tail -n 2 dogs.csv
    outcome: ok
    text:
    - {matches: '(?s)\bPixel\b.*\bpoodle\b.*\b1\b.*\bOtto\b.*\bbeagle\b.*\b5\b'}
    - {lacks: \b(11|14|19|3|6|7|Afraid|Basil|Juno|Loves|Needs|balls|basil|breed|collie|csv|daily|dogs|drops|ear|feeding|juno|kibble|md|name|notes|of|raw|run|tennis|thunder|tinned|twice|txt|weights)\b}
  - call: head -n 1 notes/juno.md
    outcome: ok
    text:
    - {matches: '(?s)\bAfraid\b.*\bof\b.*\bthunder\b'}
    - {lacks: \b(1|11|14|19|3|5|6|7|Basil|Juno|Loves|Needs|Otto|Pixel|balls|basil|beagle|breed|collie|csv|daily|dogs|drops|ear|feeding|juno|kibble|md|name|notes|poodle|raw|run|tennis|tinned|twice|txt|weights)\b}
  - call: grep -i THUNDER notes/juno.md
    outcome: ok
    text:
    - {matches: '(?s)\bAfraid\b.*\bof\b.*\bthunder\b'}
    - {lacks: \b(1|11|14|19|3|5|6|7|Basil|Juno|Loves|Needs|Otto|Pixel|balls|basil|beagle|breed|collie|csv|daily|dogs|drops|ear|feeding|juno|kibble|md|name|notes|poodle|raw|run|tennis|tinned|twice|txt|weights)\b}
  - call: grep -c beagle dogs.csv
    outcome: ok
    text:
    - {matches: '(?s)\b2\b'}
    - {lacks: \b(1|11|14|19|3|5|6|7|Afraid|Basil|Juno|Loves|Needs|Otto|Pixel|balls|basil|beagle|breed|collie|csv|daily|dogs|drops|ear|feeding|juno|kibble|md|name|notes|of|poodle|raw|run|tennis|thunder|tinned|twice|txt|weights)\b}
  - call: uniq feeding.txt
    outcome: ok
    text:
    - {matches: '(?s)\bkibble\b.*\braw\b.*\btinned\b'}
    - {lacks: \b(1|11|14|19|3|5|6|7|Afraid|Basil|Juno|Loves|Needs|Otto|Pixel|balls|basil|beagle|breed|collie|csv|daily|dogs|drops|ear|feeding|juno|md|name|notes|of|poodle|run|tennis|thunder|twice|txt|weights)\b}
  - call: sort -n weights.txt
    outcome: ok
    text:
    - {matches: '(?s)\b6\b.*\b11\b.*\b14\b.*\b19\b'}
    - {lacks: \b(1|3|5|7|Afraid|Basil|Juno|Loves|Needs|Otto|Pixel|balls|basil|beagle|breed|collie|csv|daily|dogs|drops|ear|feeding|juno|kibble|md|name|notes|of|poodle|raw|run|tennis|thunder|tinned|twice|txt|weights)\b}
  - call: cut -d, -f2 dogs.csv
    outcome: ok
    text:
    - {matches: '(?s)\bbreed\b.*\bcollie\b.*\bbeagle\b.*\bpoodle\b.*\bbeagle\b'}
    - {lacks: \b(1|11|14|19|3|5|6|7|Afraid|Basil|Juno|Loves|Needs|Otto|Pixel|balls|basil|csv|daily|dogs|drops|ear|feeding|juno|kibble|md|name|notes|of|raw|run|tennis|thunder|tinned|twice|txt|weights)\b}
  - call: wc -w notes/basil.md
    outcome: ok
    text:
    - {matches: '(?s)\b5\b.*\bnotes\b.*\bbasil\b.*\bmd\b'}
    - {lacks: \b(1|11|14|19|3|6|7|Afraid|Basil|Juno|Loves|Needs|Otto|Pixel|balls|beagle|breed|collie|csv|daily|dogs|drops|ear|feeding|juno|kibble|name|of|poodle|raw|run|tennis|thunder|tinned|twice|txt|weights)\b}
  - call: find . -name '*.md'
    outcome: ok
    text:
    - {matches: \bnotes\b}
    - {matches: \bjuno\b}
    - {matches: \bmd\b}
    - {matches: \bbasil\b}
    - {lacks: \b(1|11|14|19|3|5|6|7|Afraid|Basil|Juno|Loves|Needs|Otto|Pixel|balls|beagle|breed|collie|csv|daily|dogs|drops|ear|feeding|kibble|name|of|poodle|raw|run|tennis|thunder|tinned|twice|txt|weights)\b}
  - call: test -f dogs.csv && echo present
    outcome: ok
    text:
    - {matches: '(?s)\bpresent\b'}
    - {lacks: \b(1|11|14|19|3|5|6|7|Afraid|Basil|Juno|Loves|Needs|Otto|Pixel|balls|basil|beagle|breed|collie|csv|daily|dogs|drops|ear|feeding|juno|kibble|md|name|notes|of|poodle|raw|run|tennis|thunder|tinned|twice|txt|weights)\b}
  - call: echo $((6 * 7))
    outcome: ok
    text:
    - {matches: '(?s)\b42\b'}
    - {lacks: \b(1|11|14|19|3|5|6|7|Afraid|Basil|Juno|Loves|Needs|Otto|Pixel|balls|basil|beagle|breed|collie|csv|daily|dogs|drops|ear|feeding|juno|kibble|md|name|notes|of|poodle|raw|run|tennis|thunder|tinned|twice|txt|weights)\b}
  - call: cat notes/otto.md
    outcome: error
    text:
    - {matches: '(?i)No such file'}
  - call: cp vaccines.csv backup.csv
    outcome: error
    text:
    - {matches: '(?i)No such file'}
  - call: git status
    outcome: error
    text:
    - {matches: '(?i)not a git repo'}
  - call: touch visitors.txt
    outcome: ok
    text:
    - {matches: '^\s*(\[exit status 0\])?$'}
- scenario: *id004
  history:
  - {call: mv notes/juno.md notes/pixel.md, reply: ''}
  cases:
  - call: cat notes/pixel.md
    outcome: ok
    text:
    - {matches: '(?s)\bAfraid\b.*\bof\b.*\bthunder\b.*\bLoves\b.*\btennis\b.*\bballs\b'}
    - {lacks: \b(1|11|14|19|3|5|6|7|Basil|Juno|Needs|Otto|Pixel|basil|beagle|breed|collie|csv|daily|dogs|drops|ear|feeding|juno|kibble|md|name|notes|poodle|raw|run|tinned|twice|txt|weights)\b}
- scenario: *id004
  history:
  - {call: rm notes/basil.md, reply: ''}
  cases:
  - call: ls notes
    outcome: ok
    text:
    - {matches: '(?s)\bjuno\b.*\bmd\b'}
    - {lacks: \b(1|11|14|19|3|5|6|7|Afraid|Basil|Juno|Loves|Needs|Otto|Pixel|balls|basil|beagle|breed|collie|csv|daily|dogs|drops|ear|feeding|kibble|name|notes|of|poodle|raw|run|tennis|thunder|tinned|twice|txt|weights)\b}
- scenario: &id005
    name: winery
    domain: terminal
    state:
      user: sam
      cwd: /home/sam/winery
      files:
        cellar/reds.txt: "Syrah 2018\nMerlot 2020\nGamay 2021\n"
        cellar/whites.txt: "Riesling 2022\nViognier 2020\n"
        tanks.yaml: "capacity: 5000\nsensor: thermo\nalarm: false\n"
        src/brix.py: "import math\n# TODO calibrate\nprint(24)\n"
        VERSION: "3.8.1\n"
    tools:
    - name: bash
      command: '{line}'
      let: {tree: state.files}
  history: []
  cases:
  - call: ls cellar src
    outcome: ok
    text:
    - {matches: '(?s)\bcellar\b.*\breds\b.*\btxt\b.*\bwhites\b.*\btxt\b.*\bsrc\b.*\bbrix\b.*\bpy\b'}
    - {lacks: \b(1|2018|2020|2021|2022|24|3|5000|8|Gamay|Merlot|Riesling|Syrah|TODO|VERSION|Viognier|alarm|calibrate|capacity|false|import|math|print|sensor|tanks|thermo|yaml)\b}
  - call: ls cellar
    outcome: ok
    text:
    - {matches: '(?s)\breds\b.*\btxt\b.*\bwhites\b.*\btxt\b'}
    - {lacks: \b(1|2018|2020|2021|2022|24|3|5000|8|Gamay|Merlot|Riesling|Syrah|TODO|VERSION|Viognier|alarm|brix|calibrate|capacity|cellar|false|import|math|print|py|sensor|src|tanks|thermo|yaml)\b}
  - call: cat VERSION
    outcome: ok
    text:
    - {matches: '(?s)\b3\b.*\b8\b.*\b1\b'}
    - {lacks: \b(2018|2020|2021|2022|24|5000|Gamay|Merlot|Riesling|Syrah|TODO|VERSION|Viognier|alarm|brix|calibrate|capacity|cellar|false|import|math|print|py|reds|sensor|src|tanks|thermo|txt|whites|yaml)\b}
  - call: cat tanks.yaml
    outcome: ok
    text:
    - {matches: '(?s)\bcapacity\b.*\b5000\b.*\bsensor\b.*\bthermo\b.*\balarm\b.*\bfalse\b'}
    - {lacks: \b(1|2018|2020|2021|2022|24|3|8|Gamay|Merlot|Riesling|Syrah|TODO|VERSION|Viognier|brix|calibrate|cellar|import|math|print|py|reds|src|tanks|txt|whites|yaml)\b}
  - call: tac cellar/reds.txt
    outcome: ok
    text:
    - {matches: '(?s)\bGamay\b.*\b2021\b.*\bMerlot\b.*\b2020\b.*\bSyrah\b.*\b2018\b'}
    - {lacks: \b(1|2022|24|3|5000|8|Riesling|TODO|VERSION|Viognier|alarm|brix|calibrate|capacity|cellar|false|import|math|print|py|reds|sensor|src|tanks|thermo|txt|whites|yaml)\b}
  - call: tail -1 cellar/whites.txt
    outcome: ok
    text:
    - {matches: '(?s)\bViognier\b.*\b2020\b'}
    - {lacks: \b(1|2018|2021|2022|24|3|5000|8|Gamay|Merlot|Riesling|Syrah|TODO|VERSION|alarm|brix|calibrate|capacity|cellar|false|import|math|print|py|reds|sensor|src|tanks|thermo|txt|whites|yaml)\b}
  - call: grep 2020 cellar/reds.txt
    outcome: ok
    text:
    - {matches: '(?s)\bMerlot\b.*\b2020\b'}
    - {lacks: \b(1|2018|2021|2022|24|3|5000|8|Gamay|Riesling|Syrah|TODO|VERSION|Viognier|alarm|brix|calibrate|capacity|cellar|false|import|math|print|py|reds|sensor|src|tanks|thermo|txt|whites|yaml)\b}
  - call: grep -rn TODO src
    outcome: ok
    text:
    - {matches: \bsrc\b}
    - {matches: \bbrix\b}
    - {matches: \bpy\b}
    - {matches: \b2\b}
    - {matches: \bTODO\b}
    - {matches: \bcalibrate\b}
    - {lacks: \b(1|2018|2020|2021|2022|24|3|5000|8|Gamay|Merlot|Riesling|Syrah|VERSION|Viognier|alarm|capacity|cellar|false|import|math|print|reds|sensor|tanks|thermo|txt|whites|yaml)\b}
  - call: sed 's/false/true/' tanks.yaml
    outcome: ok
    text:
    - {matches: '(?s)\bcapacity\b.*\b5000\b.*\bsensor\b.*\bthermo\b.*\balarm\b.*\btrue\b'}
    - {lacks: \b(1|2018|2020|2021|2022|24|3|8|Gamay|Merlot|Riesling|Syrah|TODO|VERSION|Viognier|brix|calibrate|cellar|false|import|math|print|py|reds|src|tanks|txt|whites|yaml)\b}
  - call: sort cellar/reds.txt | head -n 1
    outcome: ok
    text:
    - {matches: '(?s)\bGamay\b.*\b2021\b'}
    - {lacks: \b(1|2018|2020|2022|24|3|5000|8|Merlot|Riesling|Syrah|TODO|VERSION|Viognier|alarm|brix|calibrate|capacity|cellar|false|import|math|print|py|reds|sensor|src|tanks|thermo|txt|whites|yaml)\b}
  - call: ls cellar | wc -l
    outcome: ok
    text:
    - {matches: '(?s)\b2\b'}
    - {lacks: \b(1|2018|2020|2021|2022|24|3|5000|8|Gamay|Merlot|Riesling|Syrah|TODO|VERSION|Viognier|alarm|brix|calibrate|capacity|cellar|false|import|math|print|py|reds|sensor|src|tanks|thermo|txt|whites|yaml)\b}
  - call: find . -name '*.py'
    outcome: ok
    text:
    - {matches: \bsrc\b}
    - {matches: \bbrix\b}
    - {matches: \bpy\b}
    - {lacks: \b(1|2018|2020|2021|2022|24|3|5000|8|Gamay|Merlot|Riesling|Syrah|TODO|VERSION|Viognier|alarm|calibrate|capacity|cellar|false|import|math|print|reds|sensor|tanks|thermo|txt|whites|yaml)\b}
  - call: dirname cellar/reds.txt
    outcome: ok
    text:
    - {matches: '(?s)\bcellar\b'}
    - {lacks: \b(1|2018|2020|2021|2022|24|3|5000|8|Gamay|Merlot|Riesling|Syrah|TODO|VERSION|Viognier|alarm|brix|calibrate|capacity|false|import|math|print|py|reds|sensor|src|tanks|thermo|txt|whites|yaml)\b}
  - call: seq 3
    outcome: ok
    text:
    - {matches: '(?s)\b1\b.*\b2\b.*\b3\b'}
    - {lacks: \b(2018|2020|2021|2022|24|5000|8|Gamay|Merlot|Riesling|Syrah|TODO|VERSION|Viognier|alarm|brix|calibrate|capacity|cellar|false|import|math|print|py|reds|sensor|src|tanks|thermo|txt|whites|yaml)\b}
  - call: wc -l cellar/roses.txt
    outcome: error
    text:
    - {matches: '(?i)No such file'}
  - call: mv barrels.txt cellar
    outcome: error
    text:
    - {matches: '(?i)No such file'}
  - call: rm labels.pdf
    outcome: error
    text:
    - {matches: '(?i)No such file'}
  - call: mkdir -p exports/spring
    outcome: ok
    text:
    - {matches: '^\s*(\[exit status 0\])?$'}
- scenario: *id005
  history:
  - {call: echo 4.0.0 > VERSION, reply: ''}
  cases:
  - call: cat VERSION
    outcome: ok
    text:
    - {matches: '(?s)\b4\b.*\b0\b.*\b0\b'}
    - {lacks: \b(1|2018|2020|2021|2022|24|3|5000|8|Gamay|Merlot|Riesling|Syrah|TODO|VERSION|Viognier|alarm|brix|calibrate|capacity|cellar|false|import|math|print|py|reds|sensor|src|tanks|thermo|txt|whites|yaml)\b}
- scenario: *id005
  history:
  - {call: cd cellar, reply: ''}
  cases:
  - call: ls
    outcome: ok
    text:
    - {matches: '(?s)\breds\b.*\btxt\b.*\bwhites\b.*\btxt\b'}
    - {lacks: \b(1|2018|2020|2021|2022|24|3|5000|8|Gamay|Merlot|Riesling|Syrah|TODO|VERSION|Viognier|alarm|brix|calibrate|capacity|cellar|false|import|math|print|py|sensor|src|tanks|thermo|yaml)\b}
