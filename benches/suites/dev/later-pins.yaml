# A later field is anchored, and an earlier one must agree with it. All the cases of an environment have the same prompt,
# so only a model that reads the canvas ahead can tell them apart.
# Model-written, checks included, before any model was run on it. For development: read its replies freely.
version: 1
name: later-pins
environments:
- scenario:
    name: quarry
    tools:
    - name: get_supplier
      description: Look up the quarry that supplied a slab.
      parameters: {type: object, properties: {slab: {type: string}}}
      returns: {type: object, properties: {nearest_city: {type: string}, country: {type: string}}}
  cases:
  - call: get_supplier(slab="SL-204")
    pin: {country: Brazil}
    values: {nearest_city: {matches: '(?i)paulo|rio|belo|vit.ria|salvador|bras.lia|curitiba|recife|fortaleza|porto alegre|cachoeiro'}}
  - call: get_supplier(slab="SL-204")
    pin: {country: India}
    values: {nearest_city: {matches: '(?i)jaipur|delhi|mumbai|udaipur|chennai|bangalore|bengaluru|hyderabad|jodhpur|kolkata|pune|makrana|ahmedabad'}}
  - call: get_supplier(slab="SL-204")
    pin: {country: Sweden}
    values: {nearest_city: {matches: '(?i)stockholm|g.teborg|gothenburg|malm|uppsala|kiruna|lund|rebro'}}
  - call: get_supplier(slab="SL-204")
    pin: {country: Egypt}
    values: {nearest_city: {matches: '(?i)cairo|aswan|luxor|alexandria|giza|suez|minya'}}
  - call: get_supplier(slab="SL-204")
    pin: {country: China}
    values: {nearest_city: {matches: '(?i)beijing|shanghai|xiamen|guangzhou|shenzhen|chengdu|wuhan|fuzhou|nanjing|xi.?an'}}
- scenario:
    name: pawnshop
    tools:
    - name: get_pledge
      description: Describe a pledged item.
      parameters: {type: object, properties: {ticket: {type: string}}}
      returns: {type: object, properties: {item: {type: string}, category: {type: string}}}
  cases:
  - call: get_pledge(ticket="PT-88")
    pin: {category: musical instruments}
    values: {item: {matches: '(?i)guitar|violin|piano|trumpet|sax|drum|flute|keyboard|cello|clarinet|bass|ukulele'}}
  - call: get_pledge(ticket="PT-88")
    pin: {category: jewellery}
    values: {item: {matches: '(?i)ring|necklace|bracelet|pendant|brooch|chain'}}
  - call: get_pledge(ticket="PT-88")
    pin: {category: power tools}
    values: {item: {matches: '(?i)drill|saw|grinder|sander|driver|router|nail'}}
  - call: get_pledge(ticket="PT-88")
    pin: {category: cameras}
    values: {item: {matches: '(?i)canon|nikon|camera|leica|sony|dslr|fuji'}}
  - call: get_pledge(ticket="PT-88")
    pin: {category: watches}
    values: {item: {matches: '(?i)watch|rolex|omega|seiko|casio'}}
- scenario:
    name: laundry
    tools:
    - name: last_event
      description: Show the last event on a washing machine.
      parameters: {type: object, properties: {machine: {type: string}}}
      returns: {type: object, properties: {message: {type: string}, code: {type: string}}}
  cases:
  - call: last_event(machine="W-3")
    pin: {code: DOOR_OPEN}
    values: {message: {matches: '(?i)door'}}
  - call: last_event(machine="W-3")
    pin: {code: NO_WATER}
    values: {message: {matches: '(?i)water'}}
  - call: last_event(machine="W-3")
    pin: {code: DRAIN_BLOCKED}
    values: {message: {matches: '(?i)drain'}}
  - call: last_event(machine="W-3")
    pin: {code: CYCLE_COMPLETE}
    values: {message: {matches: '(?i)complete|finish|done|ended'}}
  - call: last_event(machine="W-3")
    pin: {code: LOAD_UNBALANCED}
    values: {message: {matches: '(?i)balanc|uneven'}}
- scenario:
    name: cemetery
    tools:
    - name: get_grave
      description: Look up a grave record.
      parameters: {type: object, properties: {plot: {type: string}}}
      returns: {type: object, properties: {year_of_death: {type: integer}, century: {type: string}}}
  cases:
  - call: get_grave(plot="C-41")
    pin: {century: 17th}
    values: {year_of_death: {range: [1600, 1700]}}
  - call: get_grave(plot="C-41")
    pin: {century: 18th}
    values: {year_of_death: {range: [1700, 1800]}}
  - call: get_grave(plot="C-41")
    pin: {century: 19th}
    values: {year_of_death: {range: [1800, 1900]}}
  - call: get_grave(plot="C-41")
    pin: {century: 20th}
    values: {year_of_death: {range: [1900, 2000]}}
  - call: get_grave(plot="C-41")
    pin: {century: 21st}
    values: {year_of_death: {range: [2000, 2030]}}
