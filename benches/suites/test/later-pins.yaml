# A later field is anchored, and an earlier one must agree with it. All the cases of an environment have the same prompt,
# so only a model that reads the canvas ahead can tell them apart.
# Model-written, checks included, before any model was run on it. A test set: nothing may be trained or tuned on it.
version: 1
name: later-pins
environments:
- scenario:
    name: airline
    tools:
    - name: get_destination
      description: Show where a flight is going.
      parameters: {type: object, properties: {flight: {type: string}}}
      returns: {type: object, properties: {city: {type: string}, country: {type: string}}}
  cases:
  - call: get_destination(flight="ZX412")
    pin: {country: Japan}
    values: {city: {matches: '(?i)tokyo|osaka|kyoto|nagoya|sapporo|fukuoka|narita|naha|hiroshima|yokohama'}}
  - call: get_destination(flight="ZX412")
    pin: {country: Kenya}
    values: {city: {matches: '(?i)nairobi|mombasa|kisumu|eldoret|malindi'}}
  - call: get_destination(flight="ZX412")
    pin: {country: Peru}
    values: {city: {matches: '(?i)lima|cu[sz]co|arequipa|iquitos|trujillo'}}
  - call: get_destination(flight="ZX412")
    pin: {country: Poland}
    values: {city: {matches: '(?i)warsaw|warszawa|krak|gda|wroc|pozna|katowice'}}
  - call: get_destination(flight="ZX412")
    pin: {country: Canada}
    values: {city: {matches: '(?i)toronto|vancouver|montr|calgary|ottawa|halifax|edmonton|winnipeg|qu.bec'}}
  - call: get_destination(flight="ZX412")
    pin: {country: Thailand}
    values: {city: {matches: '(?i)bangkok|phuket|chiang|krabi|pattaya'}}
  - call: get_destination(flight="ZX412")
    pin: {country: Morocco}
    values: {city: {matches: '(?i)casablanca|marrak|rabat|f[eè][sz]|tangier|agadir'}}
  - call: get_destination(flight="ZX412")
    pin: {country: Australia}
    values: {city: {matches: '(?i)sydney|melbourne|brisbane|perth|adelaide|canberra|cairns|darwin|hobart'}}
  - call: get_destination(flight="ZX412")
    pin: {country: Turkey}
    values: {city: {matches: '(?i)stanbul|ankara|zmir|antalya|bodrum'}}
  - call: get_destination(flight="ZX412")
    pin: {country: Ireland}
    values: {city: {matches: '(?i)dublin|cork|shannon|galway|limerick'}}
  - call: get_destination(flight="ZX412")
    pin: {country: Colombia}
    values: {city: {matches: '(?i)bogot|medell|cali|cartagena|barranquilla'}}
  - call: get_destination(flight="ZX412")
    pin: {country: Vietnam}
    values: {city: {matches: '(?i)hanoi|ha noi|ho chi|da ?nang|saigon|hue'}}
- scenario:
    name: airport-directory
    tools:
    - name: locate_bag
      description: Show the airport where a bag was last scanned.
      parameters: {type: object, properties: {tag: {type: string}}}
      returns: {type: object, properties: {iata_code: {type: string}, city: {type: string}}}
  cases:
  - call: locate_bag(tag="0125448812")
    pin: {city: Los Angeles}
    values: {iata_code: {matches: '(?i)^LAX$'}}
  - call: locate_bag(tag="0125448812")
    pin: {city: Amsterdam}
    values: {iata_code: {matches: '(?i)^AMS$'}}
  - call: locate_bag(tag="0125448812")
    pin: {city: Singapore}
    values: {iata_code: {matches: '(?i)^SIN$'}}
  - call: locate_bag(tag="0125448812")
    pin: {city: London}
    values: {iata_code: {matches: '(?i)^(LHR|LGW|STN|LTN|LCY)$'}}
  - call: locate_bag(tag="0125448812")
    pin: {city: Paris}
    values: {iata_code: {matches: '(?i)^(CDG|ORY)$'}}
  - call: locate_bag(tag="0125448812")
    pin: {city: Dubai}
    values: {iata_code: {matches: '(?i)^(DXB|DWC)$'}}
  - call: locate_bag(tag="0125448812")
    pin: {city: Frankfurt}
    values: {iata_code: {matches: '(?i)^FRA$'}}
  - call: locate_bag(tag="0125448812")
    pin: {city: Chicago}
    values: {iata_code: {matches: '(?i)^(ORD|MDW)$'}}
  - call: locate_bag(tag="0125448812")
    pin: {city: Madrid}
    values: {iata_code: {matches: '(?i)^MAD$'}}
  - call: locate_bag(tag="0125448812")
    pin: {city: Hong Kong}
    values: {iata_code: {matches: '(?i)^HKG$'}}
- scenario:
    name: weather-station
    tools:
    - name: latest_observation
      description: Read the latest observation.
      parameters: {type: object, properties: {station: {type: string}}}
      returns: {type: object, properties: {temperature_c: {type: number}, summary: {type: string}}}
  cases:
  - call: latest_observation(station="ST-19")
    pin: {summary: Bitter cold with snow}
    values: {temperature_c: {range: [-40, -1]}}
  - call: latest_observation(station="ST-19")
    pin: {summary: Extreme heat warning}
    values: {temperature_c: {range: [33, 55]}}
  - call: latest_observation(station="ST-19")
    pin: {summary: Mild spring day}
    values: {temperature_c: {range: [10, 22]}}
  - call: latest_observation(station="ST-19")
    pin: {summary: Hard frost}
    values: {temperature_c: {range: [-30, -1]}}
  - call: latest_observation(station="ST-19")
    pin: {summary: Hot and humid}
    values: {temperature_c: {range: [27, 45]}}
  - call: latest_observation(station="ST-19")
    pin: {summary: Arctic blizzard}
    values: {temperature_c: {range: [-60, -3]}}
  - call: latest_observation(station="ST-19")
    pin: {summary: Warm summer evening}
    values: {temperature_c: {range: [17, 32]}}
  - call: latest_observation(station="ST-19")
    pin: {summary: Chilly drizzle}
    values: {temperature_c: {range: [1, 13]}}
- scenario:
    name: veterinary-clinic
    tools:
    - name: get_patient
      description: Look up a patient.
      parameters: {type: object, properties: {id: {type: string}}}
      returns: {type: object, properties: {breed: {type: string}, species: {type: string}}}
  cases:
  - call: get_patient(id="A-310")
    pin: {species: cat}
    values: {breed: {matches: '(?i)siamese|persian|maine|shorthair|longhair|ragdoll|bengal|sphynx|tabby|burmese|abyssinian|russian blue'}}
  - call: get_patient(id="A-310")
    pin: {species: dog}
    values: {breed: {matches: '(?i)labrador|retriever|beagle|poodle|shepherd|terrier|bulldog|collie|spaniel|husky|dachshund|boxer|pug|corgi|chihuahua|rottweiler'}}
  - call: get_patient(id="A-310")
    pin: {species: horse}
    values: {breed: {matches: '(?i)arabian|thoroughbred|quarter|appaloosa|mustang|shetland|clydesdale|friesian|morgan|andalusian|warmblood|hanoverian'}}
  - call: get_patient(id="A-310")
    pin: {species: rabbit}
    values: {breed: {matches: '(?i)lop|rex|dwarf|dutch|angora|lionhead|flemish|new zealand'}}
  - call: get_patient(id="A-310")
    pin: {species: cow}
    values: {breed: {matches: '(?i)holstein|jersey|angus|hereford|friesian|guernsey|charolais|highland|limousin|simmental'}}
  - call: get_patient(id="A-310")
    pin: {species: sheep}
    values: {breed: {matches: '(?i)merino|suffolk|dorset|texel|romney|dorper|cheviot|hampshire|blackface'}}
  - call: get_patient(id="A-310")
    pin: {species: chicken}
    values: {breed: {matches: '(?i)leghorn|rhode|orpington|sussex|plymouth|silkie|wyandotte|brahma|australorp'}}
  - call: get_patient(id="A-310")
    pin: {species: parrot}
    values: {breed: {matches: '(?i)macaw|grey|gray|cockat|amazon|budg|conure|lovebird|parakeet|eclectus'}}
  - call: get_patient(id="A-310")
    pin: {species: goat}
    values: {breed: {matches: '(?i)nubian|boer|alpine|saanen|pygmy|nigerian|angora|toggenburg|mancha'}}
  - call: get_patient(id="A-310")
    pin: {species: snake}
    values: {breed: {matches: '(?i)python|corn|boa|king|garter|milk|hognose'}}
- scenario:
    name: museum
    tools:
    - name: get_work
      description: Describe a work in the collection.
      parameters: {type: object, properties: {accession: {type: string}}}
      returns: {type: object, properties: {title: {type: string}, artist: {type: string}}}
  cases:
  - call: get_work(accession="1974.22")
    pin: {artist: Vincent van Gogh}
    values: {title: {matches: '(?i)starry|sunflower|iris|bedroom|wheat|potato|self.portrait|caf|almond|cypress'}}
  - call: get_work(accession="1974.22")
    pin: {artist: Claude Monet}
    values: {title: {matches: '(?i)lil(y|ies)|impression|haystack|rouen|popp|parasol|bridge|nymph|argenteuil'}}
  - call: get_work(accession="1974.22")
    pin: {artist: Leonardo da Vinci}
    values: {title: {matches: '(?i)mona|last supper|ermine|vitruvian|virgin|annunciation|ginevra|baptist|salvator'}}
  - call: get_work(accession="1974.22")
    pin: {artist: Edvard Munch}
    values: {title: {matches: '(?i)scream|madonna|sick child|vampire|dance of life|melancholy'}}
  - call: get_work(accession="1974.22")
    pin: {artist: Johannes Vermeer}
    values: {title: {matches: '(?i)pearl|milkmaid|delft|lacemaker|letter|astronomer|geographer|art of painting|pitcher'}}
  - call: get_work(accession="1974.22")
    pin: {artist: Salvador Dalí}
    values: {title: {matches: '(?i)persistence|elephant|swans|narcissus|giraffe|lobster|christ of'}}
  - call: get_work(accession="1974.22")
    pin: {artist: Pablo Picasso}
    values: {title: {matches: '(?i)guernica|demoiselles|guitar|weeping|musicians|dora|mirror|pipe|r.ve'}}
  - call: get_work(accession="1974.22")
    pin: {artist: Katsushika Hokusai}
    values: {title: {matches: '(?i)wave|fuji|waterfall'}}
  - call: get_work(accession="1974.22")
    pin: {artist: Gustav Klimt}
    values: {title: {matches: '(?i)kiss|adele|judith|tree of life|dana|death and life'}}
  - call: get_work(accession="1974.22")
    pin: {artist: Rembrandt}
    values: {title: {matches: '(?i)night ?watch|self.portrait|anatomy|prodigal|bride|storm|syndics|aristotle|bathsheba'}}
- scenario:
    name: theatre
    tools:
    - name: get_production
      description: Show the production on a stage tonight.
      parameters: {type: object, properties: {stage: {type: string}}}
      returns: {type: object, properties: {title: {type: string}, playwright: {type: string}}}
  cases:
  - call: get_production(stage="Main")
    pin: {playwright: William Shakespeare}
    values: {title: {matches: '(?i)hamlet|macbeth|lear|othello|romeo|tempest|midsummer|twelfth|much ado|caesar|merchant|as you like|richard|henry|shrew'}}
  - call: get_production(stage="Main")
    pin: {playwright: Arthur Miller}
    values: {title: {matches: '(?i)salesman|crucible|all my sons|view from'}}
  - call: get_production(stage="Main")
    pin: {playwright: Henrik Ibsen}
    values: {title: {matches: '(?i)doll|hedda|ghosts|peer gynt|enemy of|wild duck|master builder'}}
  - call: get_production(stage="Main")
    pin: {playwright: Anton Chekhov}
    values: {title: {matches: '(?i)cherry|seagull|vanya|three sisters|ivanov'}}
  - call: get_production(stage="Main")
    pin: {playwright: Oscar Wilde}
    values: {title: {matches: '(?i)earnest|ideal husband|windermere|salom|no importance'}}
  - call: get_production(stage="Main")
    pin: {playwright: Samuel Beckett}
    values: {title: {matches: '(?i)godot|endgame|happy days|krapp'}}
  - call: get_production(stage="Main")
    pin: {playwright: Tennessee Williams}
    values: {title: {matches: '(?i)streetcar|menagerie|tin roof|iguana|suddenly|rose tattoo'}}
  - call: get_production(stage="Main")
    pin: {playwright: Sophocles}
    values: {title: {matches: '(?i)oedipus|antigone|electra|ajax|philoctetes'}}
- scenario:
    name: ferry-gate
    tools:
    - name: last_scan
      description: Show the result of the last ticket scan.
      parameters: {type: object, properties: {gate: {type: integer}}}
      returns: {type: object, properties: {message: {type: string}, code: {type: string}}}
  cases:
  - call: last_scan(gate=2)
    pin: {code: TICKET_EXPIRED}
    values: {message: {matches: '(?i)expire|no longer valid'}}
  - call: last_scan(gate=2)
    pin: {code: ALREADY_BOARDED}
    values: {message: {matches: '(?i)already'}}
  - call: last_scan(gate=2)
    pin: {code: WRONG_SAILING}
    values: {message: {matches: '(?i)wrong|different|another|not (valid )?for this'}}
  - call: last_scan(gate=2)
    pin: {code: BARCODE_UNREADABLE}
    values: {message: {matches: '(?i)read|barcode'}}
  - call: last_scan(gate=2)
    pin: {code: VEHICLE_OVERWEIGHT}
    values: {message: {matches: '(?i)weight|heavy'}}
  - call: last_scan(gate=2)
    pin: {code: SAILING_CANCELLED}
    values: {message: {matches: '(?i)cancel'}}
  - call: last_scan(gate=2)
    pin: {code: PAYMENT_PENDING}
    values: {message: {matches: '(?i)pay|paid'}}
  - call: last_scan(gate=2)
    pin: {code: ID_REQUIRED}
    values: {message: {matches: '(?i)\bID\b|identi'}}
  - call: last_scan(gate=2)
    pin: {code: GATE_CLOSED}
    values: {message: {matches: '(?i)closed'}}
  - call: last_scan(gate=2)
    pin: {code: PET_NOT_DECLARED}
    values: {message: {matches: '(?i)\bpet|animal'}}
  - call: last_scan(gate=2)
    pin: {code: TICKET_REFUNDED}
    values: {message: {matches: '(?i)refund'}}
  - call: last_scan(gate=2)
    pin: {code: BOARDING_OK}
    values: {message: {matches: '(?i)welcome|accepted|valid|\bok|success|approved|proceed|allowed|granted|confirmed|enjoy', lacks: '(?i)invalid|not '}}
- scenario:
    name: observatory-log
    tools:
    - name: last_request
      description: Show the last request to the archive server.
      parameters: {type: object, properties: {server: {type: string}}}
      returns: {type: object, properties: {reason_phrase: {type: string}, http_status: {type: integer}}}
  cases:
  - call: last_request(server="archive-1")
    pin: {http_status: 200}
    values: {reason_phrase: {matches: '(?i)^ok|success'}}
  - call: last_request(server="archive-1")
    pin: {http_status: 201}
    values: {reason_phrase: {matches: '(?i)created'}}
  - call: last_request(server="archive-1")
    pin: {http_status: 301}
    values: {reason_phrase: {matches: '(?i)moved'}}
  - call: last_request(server="archive-1")
    pin: {http_status: 400}
    values: {reason_phrase: {matches: '(?i)bad request'}}
  - call: last_request(server="archive-1")
    pin: {http_status: 401}
    values: {reason_phrase: {matches: '(?i)unauthori'}}
  - call: last_request(server="archive-1")
    pin: {http_status: 403}
    values: {reason_phrase: {matches: '(?i)forbidden'}}
  - call: last_request(server="archive-1")
    pin: {http_status: 404}
    values: {reason_phrase: {matches: '(?i)not found'}}
  - call: last_request(server="archive-1")
    pin: {http_status: 429}
    values: {reason_phrase: {matches: '(?i)too many|rate'}}
  - call: last_request(server="archive-1")
    pin: {http_status: 500}
    values: {reason_phrase: {matches: '(?i)internal'}}
  - call: last_request(server="archive-1")
    pin: {http_status: 503}
    values: {reason_phrase: {matches: '(?i)unavailable'}}
- scenario:
    name: winery
    tools:
    - name: get_wine
      description: Describe a wine on the list.
      parameters: {type: object, properties: {sku: {type: string}}}
      returns: {type: object, properties: {region: {type: string}, country: {type: string}}}
  cases:
  - call: get_wine(sku="W-771")
    pin: {country: France}
    values: {region: {matches: '(?i)bordeaux|burgundy|bourgogne|rh.ne|loire|champagne|alsace|provence|languedoc|beaujolais|chablis|m.doc'}}
  - call: get_wine(sku="W-771")
    pin: {country: Italy}
    values: {region: {matches: '(?i)tuscan|toscana|piedmont|piemonte|veneto|sicil|chianti|barolo|puglia|umbria|abruzzo|lombard'}}
  - call: get_wine(sku="W-771")
    pin: {country: Spain}
    values: {region: {matches: '(?i)rioja|ribera|priorat|baixas|jerez|catal|navarra|rueda|mancha|pened|toro'}}
  - call: get_wine(sku="W-771")
    pin: {country: Argentina}
    values: {region: {matches: '(?i)mendoza|salta|uco|patagonia|san juan|cafayate'}}
  - call: get_wine(sku="W-771")
    pin: {country: Germany}
    values: {region: {matches: '(?i)mosel|rhein|pfalz|baden|nahe|franken|rhine'}}
  - call: get_wine(sku="W-771")
    pin: {country: New Zealand}
    values: {region: {matches: '(?i)marlborough|otago|hawke|martinborough|nelson|waipara|gisborne'}}
  - call: get_wine(sku="W-771")
    pin: {country: United States}
    values: {region: {matches: '(?i)napa|sonoma|willamette|california|oregon|columbia|paso|finger|washington|russian river'}}
  - call: get_wine(sku="W-771")
    pin: {country: South Africa}
    values: {region: {matches: '(?i)stellenbosch|paarl|swartland|constantia|cape|franschhoek'}}
  - call: get_wine(sku="W-771")
    pin: {country: Portugal}
    values: {region: {matches: '(?i)douro|alentejo|d.o\b|verde|madeira|porto|lisboa|minho'}}
  - call: get_wine(sku="W-771")
    pin: {country: Chile}
    values: {region: {matches: '(?i)maipo|colchagua|casablanca|maule|aconcagua|central valley|rapel'}}
- scenario:
    name: recycling-centre
    tools:
    - name: last_item
      description: Show the last item that the sorter identified.
      parameters: {type: object, properties: {line: {type: integer}}}
      returns: {type: object, properties: {item: {type: string}, material: {type: string}}}
  cases:
  - call: last_item(line=4)
    pin: {material: glass}
    values: {item: {matches: '(?i)bottle|jar|glass'}}
  - call: last_item(line=4)
    pin: {material: aluminium}
    values: {item: {matches: '(?i)\bcans?\b|foil|tray'}}
  - call: last_item(line=4)
    pin: {material: cardboard}
    values: {item: {matches: '(?i)box|carton|cardboard|tube'}}
  - call: last_item(line=4)
    pin: {material: paper}
    values: {item: {matches: '(?i)paper|magazine|envelope|book|flyer|mail'}}
  - call: last_item(line=4)
    pin: {material: textile}
    values: {item: {matches: '(?i)shirt|jeans|towel|jacket|sweater|cloth|sock|dress|blanket|fabric|curtain'}}
  - call: last_item(line=4)
    pin: {material: wood}
    values: {item: {matches: '(?i)pallet|plank|chair|wood|crate|table|board|timber'}}
  - call: last_item(line=4)
    pin: {material: rubber}
    values: {item: {matches: '(?i)t[yi]re|hose|boot|glove|rubber|mat\b'}}
  - call: last_item(line=4)
    pin: {material: copper}
    values: {item: {matches: '(?i)wire|pipe|cable|copper|tub'}}
  - call: last_item(line=4)
    pin: {material: food waste}
    values: {item: {matches: '(?i)peel|apple|banana|food|coffee|scrap|bread|egg|leftover|vegetable|fruit'}}
  - call: last_item(line=4)
    pin: {material: electronics}
    values: {item: {matches: '(?i)phone|laptop|computer|tv|television|monitor|keyboard|printer|circuit|tablet|charger|radio'}}
