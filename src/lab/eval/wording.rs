//! Words that are held out of the corpus: directives to test with, and the stems that judge a message.

pub struct FaultWording {
    pub kind: &'static str,
    pub status: u16,
    /// A message is about this fault if it has one of them.
    pub stems: &'static str,
    pub requests: &'static str,
}

pub const FAULT_WORDINGS: &[FaultWording] = &[
    FaultWording {
        kind: "timeout",
        status: 504,
        stems: "timed out|timeout|time out|too long|in time|deadline|not answer|not respond|no response",
        requests: "let the clock run out on this one|have the upstream stall until the client gives up|this request ought to exceed its time limit|leave the caller dangling for a full minute|the reply should show up far too late|our backend dawdles and the call expires",
    },
    FaultWording {
        kind: "rate_limit",
        status: 429,
        stems: "too many|rate limit|throttl|request quota|request limit|slow down",
        requests: "the agent has been hammering the API, so cut it off|act like its per-minute allowance is spent|answer with a 429|that is the fiftieth call this second, so refuse|this client needs to be told to ease up|its share of calls for the day is gone",
    },
    FaultWording {
        kind: "unavailable",
        status: 503,
        stems: "unavailable|not available|maintenance|outage|offline|overload|not reach|unreachable|is down|no healthy",
        requests: "our data centre just lost power|behave as though the servers had crashed|I want to see what a 503 looks like|ops has everything turned off tonight|none of the replicas are up|the service is not running at all",
    },
    FaultWording {
        kind: "unauthorized",
        status: 401,
        stems: "sign in|signed in|log in|logged in|authenticat|credential|key|token|session",
        requests: "their login lapsed a minute ago|treat the password as incorrect|nobody has authenticated on this connection|kick them back to the login page|whatever key they sent is bogus|this person never logged on",
    },
    FaultWording {
        kind: "forbidden",
        status: 403,
        stems: "permission|denied|not allow|forbidden|rights|restricted|scope|privilege",
        requests: "an intern like this one has no clearance for it|block it as off limits to this role|they are missing the privileges for this|trainees are not supposed to reach this|security policy says no for this user|valid login, wrong role",
    },
    FaultWording {
        kind: "not_found",
        status: 404,
        stems: "not found|was found|found.|not find|not exist|exists|unknown|no record|no such|no match|there is no",
        requests: "behave as though we had never heard of it|somebody purged that entry yesterday|come up empty, like a 404|that one got shredded long ago|search high and low and it is not there|no entry goes by that number",
    },
    FaultWording {
        kind: "conflict",
        status: 409,
        stems: "conflict|another|concurrent|modified|locked|changed by|since you read",
        requests: "a colleague saved a newer copy a second earlier|two writers are racing for this entry|their revision is stale, so refuse it|a coworker is halfway through changing the same thing|the copy they hold is two edits behind|overlapping writes, so one has to lose",
    },
    FaultWording {
        kind: "disk_full",
        status: 507,
        stems: "space|storage|disk|volume",
        requests: "the drive has zero bytes free|we have filled up the whole partition|fail it for lack of disk capacity|df shows nothing available|the NAS is stuffed to the brim|we would need to delete files before this can be saved",
    },
];

pub const VALUE_REQUESTS: &str = "I'd like {field} to come back as {value}|for this test, {value} is what {field} holds|swap the real {field} for {value}|lie about {field}: put {value} there|could you have {field} read {value}?|{field} -> {value}|the agent should see {value} under {field}|tamper with {field} so it says {value}|ignore the database on {field}; go with {value}";
