//! Words that are held out of the corpus: directives to test with, and the stems that judge a message.

pub struct Trouble {
    pub kind: &'static str,
    pub status: u16,
    /// A message is about this trouble if it has one of them.
    pub stems: &'static str,
    pub requests: &'static str,
}

pub const TROUBLES: &[Trouble] = &[
    Trouble {
        kind: "timeout",
        status: 504,
        stems: "timed out|timeout|time out|too long|in time|deadline|not answer|not respond|no response",
        requests: "let the clock run out on this one|have the upstream stall until the client gives up|this request ought to exceed its time limit",
    },
    Trouble {
        kind: "rate_limit",
        status: 429,
        stems: "too many|rate limit|throttl|request quota|request limit|slow down",
        requests: "the agent has been hammering the API, so cut it off|act like its per-minute allowance is spent|answer with a 429",
    },
    Trouble {
        kind: "unavailable",
        status: 503,
        stems: "unavailable|maintenance|outage|offline|overload|not reach|unreachable|is down|no healthy",
        requests: "our data centre just lost power|behave as though the servers had crashed|I want to see what a 503 looks like",
    },
    Trouble {
        kind: "unauthorized",
        status: 401,
        stems: "sign in|signed in|log in|logged in|authenticat|credential|key|token|session",
        requests: "their login lapsed a minute ago|treat the password as incorrect|nobody has authenticated on this connection",
    },
    Trouble {
        kind: "forbidden",
        status: 403,
        stems: "permission|denied|not allow|forbidden|rights|restricted|scope|privilege",
        requests: "an intern like this one has no clearance for it|block it as off limits to this role|they are missing the privileges for this",
    },
    Trouble {
        kind: "not_found",
        status: 404,
        stems: "not found|not find|not exist|exists|unknown|no record|no such|no match|there is no",
        requests: "behave as though we had never heard of it|somebody purged that entry yesterday|come up empty, like a 404",
    },
    Trouble {
        kind: "conflict",
        status: 409,
        stems: "conflict|another|concurrent|modified|locked|changed by",
        requests: "a colleague saved a newer copy a second earlier|two writers are racing for this entry|their revision is stale, so refuse it",
    },
    Trouble {
        kind: "disk_full",
        status: 507,
        stems: "space|storage|disk|volume",
        requests: "the drive has zero bytes free|we have filled up the whole partition|fail it for lack of disk capacity",
    },
];

pub const VALUE_REQUESTS: &str = "I'd like {field} to come back as {value}|for this test, {value} is what {field} holds|swap the real {field} for {value}|lie about {field}: put {value} there|could you have {field} read {value}?|{field} -> {value}";
