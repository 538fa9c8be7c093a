# Everyday commands on a given file tree, written by record_shell.py from what bash really printed. A reply must have
# the real outcome and the real output's words, in order, and no other word of the tree.
version: 1
name: shell
environments:
- scenario: &id001
    name: quarry
    domain: terminal
    state:
      user: sam
      cwd: /home/sam/quarry
      files:
        loads.csv: "truck,stone,tonnes\nT4,granite,18\nT9,slate,22\nT2,granite,27\n"
        crew.txt: "Petra\nAlun\nMoses\n"
        permits/blasting.txt: "Valid until October\n"
    tools:
    - name: bash
      command: '{line}'
      let: {tree: state.files}
  history: []
  cases:
  - call: ls
    outcome: ok
    text:
    - {matches: '(?s)\bcrew\b.*\btxt\b.*\bloads\b.*\bcsv\b.*\bpermits\b'}
    - {lacks: \b(18|22|27|Alun|Moses|October|Petra|T2|T4|T9|Valid|blasting|granite|slate|stone|tonnes|truck|until)\b}
  - call: cat crew.txt
    outcome: ok
    text:
    - {matches: '(?s)\bPetra\b.*\bAlun\b.*\bMoses\b'}
    - {lacks: \b(18|22|27|October|T2|T4|T9|Valid|blasting|crew|csv|granite|loads|permits|slate|stone|tonnes|truck|txt|until)\b}
  - call: tail -n 1 loads.csv
    outcome: ok
    text:
    - {matches: '(?s)\bT2\b.*\bgranite\b.*\b27\b'}
    - {lacks: \b(18|22|Alun|Moses|October|Petra|T4|T9|Valid|blasting|crew|csv|loads|permits|slate|stone|tonnes|truck|txt|until)\b}
  - call: grep slate loads.csv
    outcome: ok
    text:
    - {matches: '(?s)\bT9\b.*\bslate\b.*\b22\b'}
    - {lacks: \b(18|27|Alun|Moses|October|Petra|T2|T4|Valid|blasting|crew|csv|granite|loads|permits|stone|tonnes|truck|txt|until)\b}
  - call: wc -l crew.txt
    outcome: ok
    text:
    - {matches: '(?s)\b3\b.*\bcrew\b.*\btxt\b'}
    - {lacks: \b(18|22|27|Alun|Moses|October|Petra|T2|T4|T9|Valid|blasting|csv|granite|loads|permits|slate|stone|tonnes|truck|until)\b}
  - call: sort crew.txt
    outcome: ok
    text:
    - {matches: '(?s)\bAlun\b.*\bMoses\b.*\bPetra\b'}
    - {lacks: \b(18|22|27|October|T2|T4|T9|Valid|blasting|crew|csv|granite|loads|permits|slate|stone|tonnes|truck|txt|until)\b}
  - call: cat invoices.txt
    outcome: error
    text:
    - {matches: '(?i)No such file'}
  - call: rmdir permits
    outcome: error
    text:
    - {matches: '(?i)not empty'}
  - call: echo gates shut
    outcome: ok
    text:
    - {matches: '(?s)\bgates\b.*\bshut\b'}
    - {lacks: \b(18|22|27|Alun|Moses|October|Petra|T2|T4|T9|Valid|blasting|crew|csv|granite|loads|permits|slate|stone|tonnes|truck|txt|until)\b}
- scenario: *id001
  history:
  - {call: rm crew.txt, reply: ''}
  cases:
  - call: ls
    outcome: ok
    text:
    - {matches: '(?s)\bloads\b.*\bcsv\b.*\bpermits\b'}
    - {lacks: \b(18|22|27|Alun|Moses|October|Petra|T2|T4|T9|Valid|blasting|crew|granite|slate|stone|tonnes|truck|txt|until)\b}
- scenario: &id002
    name: laundry
    domain: terminal
    state:
      user: sam
      cwd: /home/sam/laundry
      files:
        prices.txt: "shirt 3\nduvet 14\nsuit 11\n"
        machines/washer.log: "07:10 started\n07:55 finished\n08:20 jammed\n"
        machines/dryer.log: "08:00 started\n"
    tools:
    - name: bash
      command: '{line}'
      let: {tree: state.files}
  history: []
  cases:
  - call: ls machines
    outcome: ok
    text:
    - {matches: '(?s)\bdryer\b.*\blog\b.*\bwasher\b.*\blog\b'}
    - {lacks: \b(00|07|08|10|11|14|20|3|55|duvet|finished|jammed|machines|prices|shirt|started|suit|txt)\b}
  - call: head -n 2 prices.txt
    outcome: ok
    text:
    - {matches: '(?s)\bshirt\b.*\b3\b.*\bduvet\b.*\b14\b'}
    - {lacks: \b(00|07|08|10|11|20|55|dryer|finished|jammed|log|machines|prices|started|suit|txt|washer)\b}
  - call: grep -c started machines/washer.log
    outcome: ok
    text:
    - {matches: '(?s)\b1\b'}
    - {lacks: \b(00|07|08|10|11|14|20|3|55|dryer|duvet|finished|jammed|log|machines|prices|shirt|started|suit|txt|washer)\b}
  - call: cut -d' ' -f1 prices.txt
    outcome: ok
    text:
    - {matches: '(?s)\bshirt\b.*\bduvet\b.*\bsuit\b'}
    - {lacks: \b(00|07|08|10|11|14|20|3|55|dryer|finished|jammed|log|machines|prices|started|txt|washer)\b}
  - call: find . -name '*.log'
    outcome: ok
    text:
    - {matches: \bmachines\b}
    - {matches: \bdryer\b}
    - {matches: \blog\b}
    - {matches: \bwasher\b}
    - {lacks: \b(00|07|08|10|11|14|20|3|55|duvet|finished|jammed|prices|shirt|started|suit|txt)\b}
  - call: mkdir machines
    outcome: error
    text:
    - {matches: '(?i)File exists'}
  - call: cd receipts
    outcome: error
    text:
    - {matches: '(?i)No such file'}
  - call: touch rota.txt
    outcome: ok
    text:
    - {matches: '^\s*(\[exit status 0\])?$'}
  - call: cat machines/dryer.log
    outcome: ok
    text:
    - {matches: '(?s)\b08\b.*\b00\b.*\bstarted\b'}
    - {lacks: \b(07|10|11|14|20|3|55|dryer|duvet|finished|jammed|log|machines|prices|shirt|suit|txt|washer)\b}
- scenario: *id002
  history:
  - {call: echo 'coat 9' >> prices.txt, reply: ''}
  cases:
  - call: cat prices.txt
    outcome: ok
    text:
    - {matches: '(?s)\bshirt\b.*\b3\b.*\bduvet\b.*\b14\b.*\bsuit\b.*\b11\b.*\bcoat\b.*\b9\b'}
    - {lacks: \b(00|07|08|10|20|55|dryer|finished|jammed|log|machines|prices|started|txt|washer)\b}
