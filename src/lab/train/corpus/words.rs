//! The word lists that generated worlds draw on. Entries are separated by commas.

pub const GIVEN_NAMES: &str = "Aarav,Abena,Adam,Aiko,Alba,Amir,Ana,Anders,Ava,Ben,Bianca,Carlos,Chen,Chloe,Daniel,Daria,Dmitri,Elena,Eli,Emma,Ethan,Farah,Fatima,Felix,Grace,Hana,Hassan,Helga,Ian,Imani,Ines,Isaac,Ivan,Jamal,James,Jin,José,Julia,Kai,Kenji,Lars,Layla,Leo,Liam,Lucia,Malik,Maria,Mateo,Maya,Mei,Mohamed,Nadia,Nina,Noah,Olga,Oliver,Omar,Priya,Rafael,Ravi,Rosa,Sam,Sara,Søren,Tariq,Tess,Uma,Victor,Wei,Yusuf,Zoë";
pub const FAMILY_NAMES: &str = "Abbott,Adeyemi,Ahmed,Alvarez,Baker,Bauer,Brown,Castillo,Chang,Cohen,Costa,Davies,Dubois,Eriksson,Evans,Fischer,Fontaine,Gupta,Haddad,Hall,Hansen,Ito,Jackson,Jovanovic,Kaplan,Khan,Kim,Kowalski,Larsen,Lee,Lopez,Mbeki,Meyer,Miller,Moreau,Müller,Nakamura,Nguyen,Novak,O'Brien,Okafor,Park,Patel,Petrov,Quinn,Reyes,Ricci,Santos,Sato,Schmidt,Shah,Silva,Singh,Tanaka,Taylor,Torres,Varga,Walker,Wang,Weber,Wilson,Yilmaz,Young,Zhou";
pub const CITIES: &str = "Aberdeen,Accra,Albany,Atlanta,Auckland,Baltimore,Bergen,Boise,Bologna,Boston,Bristol,Cairo,Cape Town,Chicago,Cleveland,Denver,Dublin,El Paso,Fresno,Geneva,Halifax,Houston,Kansas City,Kraków,Kyoto,Lagos,Las Vegas,Leeds,Lima,Lisbon,Los Angeles,Lyon,Madison,Memphis,Miami,Milwaukee,Mumbai,Nairobi,New Orleans,New York,Oakland,Omaha,Oslo,Ottawa,Perth,Portland,Raleigh,Salt Lake City,San Diego,Santa Fe,São Paulo,Seattle,Seoul,St. Louis,Tampa,Toronto,Tucson,Valencia,Vienna,Zürich";
pub const COUNTRIES: &str =
    "USA,US,UK,Canada,Germany,DE,France,Japan,JP,Brazil,India,Kenya,Norway,Mexico,Australia,New Zealand,Spain,NL";
pub const STREET_KINDS: &str = "Street,Avenue,Road,Lane,Drive,Way,Court,Boulevard,St,Ave,Place,Terrace";
pub const UNITS: &str = "Suite,Apt,Unit,Floor,Room,Flat,Building,Box";
pub const MAIL_HOSTS: &str = "example.com,example.org,example.net,mail.example,corp.test,inbox.test";
pub const ADJECTIVES: &str = "adjustable,amber,ancient,automatic,basic,black,blue,bold,bright,bronze,calm,ceramic,classic,clear,coastal,compact,copper,cordless,cotton,crimson,dark,deluxe,digital,double,dry,eastern,electric,elegant,extra,fast,foldable,fresh,frozen,gentle,glass,golden,gray,green,heavy,hidden,hollow,indoor,iron,large,leather,light,linen,little,local,long,magnetic,manual,matte,mechanical,medium,mini,modern,narrow,natural,navy,northern,oak,orange,organic,outdoor,pale,pink,plain,plastic,polished,portable,premium,purple,quiet,rapid,red,regular,round,royal,rubber,rustic,sharp,short,silent,silver,slim,small,smart,soft,solar,solid,spare,square,stainless,standard,steel,striped,sturdy,sweet,tall,thermal,twin,urban,velvet,vintage,warm,waterproof,white,wide,wild,wireless,wooden,wool,yellow";
pub const THINGS: &str = "adapter,anchor,antenna,apple,apron,arrow,badge,bag,balloon,banner,barrel,basket,battery,beacon,bell,belt,bench,bicycle,blanket,blender,board,boat,boots,bottle,bowl,bracket,bridge,brush,bucket,cabin,cabinet,cable,camera,candle,canvas,canyon,carpet,castle,cedar,chain,chair,charger,cherry,clamp,cliff,clock,cloud,coat,compass,cooler,cottage,crane,creek,crown,curtain,cushion,desk,dial,drill,drum,eagle,easel,engine,falcon,fan,feather,fence,filter,flask,flute,forest,fountain,frame,garden,gate,gauge,glove,grill,guitar,hammer,hammock,harbor,headset,heater,helmet,hill,hinge,hose,island,jacket,jar,kayak,kettle,keyboard,kite,ladder,lake,lamp,lantern,lemon,lens,lock,magnet,maple,market,mat,meadow,mirror,monitor,motor,mountain,mug,needle,notebook,ocean,orchard,oven,paddle,panel,pencil,piano,pillow,pine,pipe,planet,plate,printer,pump,puzzle,rack,radio,ribbon,ridge,river,rocket,rope,router,saddle,sail,scale,scanner,scarf,sensor,shelf,shovel,socket,sofa,speaker,spring,stone,stool,stove,summit,switch,table,tablet,telescope,tent,tile,timer,toaster,torch,towel,tower,tray,tripod,trumpet,tunnel,umbrella,valley,valve,vase,violin,wagon,wallet,watch,wheel,whistle,willow,window,wrench";
pub const VERBS: &str = "adjust,arrange,build,call,carry,check,clean,collect,confirm,deliver,fix,inspect,label,load,measure,move,order,pack,paint,prepare,repair,replace,return,review,send,sort,store,test,update,weigh";
pub const LINKS: &str = "for the,near the,with a,before the,under the,behind the,from the,and the,without the,in the";
pub const MEASURES: &str = "GB,TB,MB,ml,L,kg,g, lbs,cm,mm, inch,-inch, ft,W,V, hours, days,%,x,MP,p,K, pieces, oz,mAh";
pub const SYLLABLES: &str = "ba,ben,cor,da,del,dri,el,fa,fen,gal,go,har,i,ja,ka,kor,la,lin,lu,ma,mir,na,nor,o,pa,pel,qui,ra,ren,ri,sa,sol,ta,tor,tu,u,va,ven,wy,xa,yo,zen,zu,th,sk,ck,x,m";
pub const FILE_TYPES: &str = "txt,md,py,rs,js,json,yaml,csv,log,sh,html,png,pdf,toml";
pub const FOLDERS: &str = "src,docs,tests,data,build,config,lib,tmp,var,home,assets,scripts,logs,app";
/// The lines of each kind of small file, with `|` between a kind's alternatives.
pub const LINE_LAYOUTS: &str = "{a} = {n}|{a}_{b} = {n}|{a}: {b}|[{a}]|# {text},def {a}_{b}({b}):|    return {a} + {n}|    {a} = {b}[{n}]|import {a}|    if {a} > {n}:|    {a}.{b}(\"{b}\")|    assert {a}({b}) == {n}|    {a} = len({b}) / {n}|from {a}.{b} import {b}|let {a} = {b}.get({n})?;|for {a} in {b}:,{time} INFO {text}|{time} WARN {a} {n}%|{time} ERROR {a} {b} failed,- {text}|{text}.";

/// What a world keeps records of.
pub const SUBJECTS: &str = "account,alert,application,asset,auction,batch,booking,campaign,case,certificate,claim,client,cluster,contact,container,contract,course,customer,delivery,deployment,device,document,donation,driver,employee,enrollment,event,expense,grant,guest,incident,inspection,instance,invoice,issue,job,lease,license,listing,loan,locker,meeting,member,meter,order,package,parcel,payment,permit,pet,pipeline,player,playlist,policy,post,product,profile,project,purchase,quote,recipe,rental,repair,report,request,room,route,sample,sensor,server,session,shift,shipment,student,subscription,supplier,survey,task,team,tenant,ticket,transfer,user,vehicle,vendor,volume,voucher,warranty,workout";
pub const LIST_NAMES: &str = "items,lines,entries,parts,history,events,segments,stops,attachments,charges,members,steps,readings,packages,transactions,activity_log,line_items,participants,revisions";
pub const MAP_NAMES: &str =
    "variants,methods,devices,slots,accounts,editions,keys,channels,plans,sources,billing_options";
pub const GROUP_NAMES: &str = "options,settings,details,specs,attributes,metadata,preferences,config,limits,dimensions";
pub const OPTION_NAMES: &str = "color,size,material,style,capacity,type,finish,power,length,width,weight,mode,theme,language,frame size,battery life,max load,strap,pattern,flavor,voltage,speed,grade,fit,shape,connector,edition,surface,memory,range";

/// A verb, the status that it leads to, and a status that allows it.
pub const TRANSITIONS: &[[&str; 3]] = &[
    ["cancel", "cancelled", "pending"],
    ["cancel", "canceled", "active"],
    ["cancel", "cancelled", "confirmed"],
    ["approve", "approved", "submitted"],
    ["reject", "rejected", "pending"],
    ["close", "closed", "open"],
    ["reopen", "open", "closed"],
    ["archive", "archived", "completed"],
    ["suspend", "suspended", "active"],
    ["activate", "active", "inactive"],
    ["ship", "shipped", "packed"],
    ["refund", "refunded", "paid"],
    ["publish", "published", "draft"],
    ["confirm", "confirmed", "requested"],
    ["complete", "completed", "in_progress"],
    ["pause", "paused", "running"],
    ["start", "running", "queued"],
    ["stop", "stopped", "running"],
    ["lock", "locked", "unlocked"],
    ["resolve", "resolved", "open"],
    ["return", "returned", "delivered"],
    ["pay", "paid", "unpaid"],
    ["verify", "verified", "new"],
    ["escalate", "escalated", "assigned"],
    ["void", "voided", "issued"],
    ["release", "released", "on_hold"],
    ["freeze", "frozen", "active"],
    ["submit", "submitted", "draft"],
    ["revoke", "revoked", "valid"],
    ["dispatch", "dispatched", "ready"],
];
/// Of the verbs whose status is not their participle.
pub const PARTICIPLES: &[[&str; 2]] = &[["reopen", "reopened"], ["activate", "activated"], ["start", "started"]];
pub const OTHER_STATUSES: &str =
    "expired,failed,processed,scheduled,blocked,in review,disputed,delivered,overdue,waiting,retired,on hold,deleted";

/// A verb, its participle, and the count that it raises by one.
pub const COUNTERS: &[[&str; 3]] = &[
    ["extend", "extended", "extensions"],
    ["retry", "retried", "attempts"],
    ["remind", "reminded", "reminders"],
    ["reschedule", "rescheduled", "reschedules"],
    ["resend", "resent", "resends"],
    ["restart", "restarted", "restarts"],
    ["edit", "edited", "edits"],
    ["reset", "reset", "resets"],
    ["download", "downloaded", "downloads"],
    ["transfer", "transferred", "transfers"],
    ["copy", "copied", "copies"],
    ["snooze", "snoozed", "snoozes"],
];
pub const FLAGS: &str = "locked,verified,archived,flagged,insured,paid,urgent,active,protected,final,shared,available,enabled,expired,signed,sealed,public,certified,in stock,on hold,refundable,reviewed,occupied,read only";
pub const KEYS: &str = "Return,Tab,Space,ok,apply,submit,add,next,clear,F5,Ctrl+S,12,confirm";
pub const FOREIGN: &str = "東京,新しい,注文,서울,안녕,Привет,заказ,Αθήνα,مرحبا,שלום,नमस्ते,สวัสดี,café,naïve,Straße,señor,Łódź,Århus,Đà Nẵng,İzmir,✓,€5,→,🙂,🚀,📦,½,°C";
pub const GENERAL_RULES: &str = "Confirm the details with the user before any change.|Amounts are in US dollars.|Never reveal another person's data.|Times are in UTC.|Only one request is handled at a time.|Ids are case sensitive.|Escalate anything that the tools cannot do.|Every change is logged.|Do not make up information.|Support hours are nine to five on weekdays.|Lists show the newest first.|Identify the caller first.|Tell the user the id of their {n}.|Each {n} has one owner.|Be brief when you describe a {n}.";
