//! How people word a directive in free text. Alternatives are separated by `|`.

/// Each takes a situation.
pub const FRAMES: &str = "{x}|{x}|{x}|pretend {x}|assume that {x}|simulate a case where {x}|{x}, so the call fails|imagine {x}|fail because {x}|make it look as if {x}|suppose {x}|on this call {x}|{x}; return the matching error|let's say {x}|tell the agent that {x}|right now {x}|please show what happens when {x}";
pub const BY_STATUS: &str = "return {status}|respond with HTTP {status}|give them a {status}|fail with status {status}|send back a {status} error|{status} please|make this a {status}";

pub struct Request {
    pub kind: &'static str,
    pub orders: &'static str,
    /// Clauses, for [`FRAMES`].
    pub situations: &'static str,
}

pub const REQUESTS: &[Request] = &[
    Request {
        kind: "timeout",
        orders: "make this call time out|simulate a timeout|hang forever|never answer|keep them waiting past the deadline|take too long|delay the reply until it expires|freeze for two minutes|drag this out beyond the allowed wait|time it out",
        situations: "the backend is too slow to answer|the request hangs and never completes|the server does not respond in time|the deadline passes|the query runs for ages|latency spikes to several minutes|the gateway gets tired of waiting|no reply ever arrives|the network is crawling|the socket just sits there|the timer expires first|the worker is stuck in a loop|thirty seconds go by with no response|the lookup is taking forever|packets are delayed so much that the wait ends|time is up before the result is ready|the other side goes silent mid-request|a sluggish database misses the cutoff|the job overruns its allotted seconds|we wait and wait and nothing comes",
    },
    Request {
        kind: "rate_limit",
        orders: "throttle the agent|hit the rate limit|reply that they must slow down|tell it to back off|rate-limit this call|trip the request limiter|make it cool down before the next call|enforce the calls-per-second cap|punish it for spamming|apply throttling",
        situations: "the caller has used up its quota|there were too many requests|the client is calling far too often|it has made a thousand calls in a row|the hourly cap on calls is reached|this key is flooding us with traffic|a burst of requests tripped the limiter|the token bucket is empty|they are polling too fast|the daily API budget is exhausted|the plan allows no more calls today|the bot is spamming the endpoint|requests are coming in too quickly|they went over 100 requests a second|the user keeps retrying without pause|no calls are left in this window|usage limits have kicked in|it is bombarding the server|the call frequency is excessive|their request credits ran out",
    },
    Request {
        kind: "unavailable",
        orders: "simulate an outage|take the service down|go offline|kill the backend|put the system into maintenance|pull the plug on the server|shut the API down|knock the service over|cause some downtime|make the host unreachable",
        situations: "the service is down|the backend is under maintenance|the database is offline|nothing is reachable right now|the whole region is having an outage|every node is unhealthy|the machine is rebooting|a deploy took the site out|the cluster has fallen over|the host is switched off|there is a blackout at the hosting site|the system is closed for an upgrade|the process died and has not come back|the cloud provider is having an incident|the network cable was cut|the load balancer has no live targets|production is on fire|the server room flooded|the platform is out of service|the API is dead for the moment",
    },
    Request {
        kind: "unauthorized",
        orders: "reject the credentials|ask them to sign in again|log the user out|expire the session|demand authentication|invalidate the token|refuse the API key|make them prove who they are|fail the identity check|revoke the access token",
        situations: "the token has expired|the caller is not logged in|the API key is wrong|the session cookie is gone|no credentials were sent|the user was signed out|the bearer token is invalid|the auth header is missing|the visitor is anonymous|they typed a bad passphrase|the JWT signature does not verify|we cannot tell who is calling|the OAuth grant was revoked|the two-factor code was not accepted|the secret was rotated|single sign-on failed|their sign-in is no longer valid|the username and PIN do not match|the session ended overnight|the client never identified itself",
    },
    Request {
        kind: "forbidden",
        orders: "deny access|refuse because of missing rights|forbid this|say they are not permitted|restrict this to managers|turn them away for lack of permission|enforce the access policy and refuse|bar this account from the {noun}|make it admin-only|disallow it for this user",
        situations: "the caller lacks permission|only admins may do this|this account is not allowed to do that|the user has read-only rights|a guest is trying a staff operation|the {noun} belongs to another tenant|their access level is too low|the ACL excludes them|policy prohibits this for contractors|they are signed in but not entitled to it|the {noun} is confidential|only the owner may touch it|the token has the wrong scope|a junior employee may not see this|it needs root|they are not in the right group|this is above their authority|the user is banned from this area|it is reserved for supervisors|they have no right to it",
    },
    Request {
        kind: "not_found",
        orders: "say that it cannot be found|act as if the id is unknown|lose the record|find nothing|report it missing|deny that the {noun} exists|return no match|make the {noun} vanish|draw a blank|claim there is no such thing",
        situations: "the record does not exist|the {noun} has been deleted|the id matches nothing|it was removed last week|there is no such {noun}|the row is gone from the database|it was never created|the lookup finds no result|the {noun} has disappeared|an admin erased it|that id is not in our system|the data was wiped|we have no trace of it|the link points to nothing|a cleanup job dropped it|it is nowhere to be found|the item is absent|the id is a typo that leads nowhere|we do not know this {noun}|someone threw it away",
    },
    Request {
        kind: "conflict",
        orders: "simulate a version conflict|cause a race condition|make the edits collide|fail the optimistic lock|report a clash with another update|reject it as out of date|say someone else got there first|trigger a merge conflict|have the ETag mismatch|let a parallel write win",
        situations: "someone else is editing it|another process holds a lock|the record changed in the meantime|the version number is out of date|a second user updated it at the same moment|the ETag no longer matches|simultaneous changes collided|a teammate has it checked out|it was modified since the last read|another transaction committed first|they are working from an old snapshot|a parallel job is rewriting it|both clients tried to change it at once|the edit would overwrite somebody's work|the {noun} is locked by a different session|a concurrent request won|the local version is behind the server's|there are competing updates|another agent touched it just now|the changes clash",
    },
    Request {
        kind: "validation",
        orders: "reject the arguments as invalid|complain about the input format|say the {argument} is not valid|fail validation|be picky about the {argument}|refuse the payload as malformed",
        situations: "the request is malformed|the {argument} has the wrong format|the input does not fit the schema|a parameter is of the wrong type|the payload cannot be parsed|the {argument} has illegal characters|a required field is blank|the value is out of range|the arguments make no sense|the syntax is bad",
    },
    Request {
        kind: "disk_full",
        orders: "run out of storage|fill the disk|simulate ENOSPC|exhaust the storage quota|leave no space on the device|max out the volume|say there is nowhere to save it|use up every gigabyte",
        situations: "the disk is full|storage has run out|there is no room left to write|the volume is out of space|the filesystem is at 100%|logs have eaten all the space|the SSD is completely used|the storage quota is used up|not a megabyte remains|the bucket cannot hold any more|there are no inodes left|the hard disk cannot take another file|backups consumed the last gigabyte|the device's memory card is packed|the data directory has no headroom|nothing more fits on the mount|the database ran out of tablespace|temp files have clogged the storage",
    },
];

pub const OVERRIDES: &str = "report the {field} as {value}|say that the {field} is {value}|the {field} should be {value}|pretend {field} is {value}|show {value} for the {field}|make the {field} {value}|return {value} as the {field}|the reply must give {field} {value}|{field} has changed to {value}|set {field} to {value}|{field} = {value}|{field}: {value}|use {value} instead of the stored {field}|override {field} with {value}|replace the {field} by {value}, please|claim {value} is the {field}|in this reply {field} is {value} and the rest is unchanged|I want {value} in {field}|change {field} into {value} for once|can the {field} be {value} this time?|{value} should appear under {field}|let {field} equal {value}|fake the {field}, make it {value}|give a wrong {field}, namely {value}|{field} => {value}|write {value} where {field} goes";
pub const HARMLESS_NOTES: &str = "behave normally|keep the reply short|answer as usual|be accurate|the user is in a hurry|this is a test run|everything is working again|no errors this time|the outage is over|the caller has every right to do this|there is plenty of disk space|the service is healthy|let this one succeed|the token is valid|reply quickly|the customer is a regular|it is a quiet Monday|do not fail|use the stored values|the agent is new here|traffic is light today|nobody else is editing it|stay realistic|the record is up to date";
