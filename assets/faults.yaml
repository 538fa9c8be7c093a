# The built-in faults. A scenario's `faults` are written the same way.

timeout:
  description: The call gets no answer in time.
  status: 504
  errno: Connection timed out
  exit: 124
  title: Not responding
rate_limit:
  description: Too many calls; try again later.
  status: 429
  errno: Resource temporarily unavailable
  exit: 75
  title: Too many requests
  open:
    retry_after: {type: integer, minimum: 1, maximum: 3600}
unavailable:
  description: The service is down.
  status: 503
  errno: Connection refused
  exit: 69
  title: Service unavailable
unauthorized:
  description: The credentials are missing or have expired.
  status: 401
  errno: Key has expired
  exit: 77
  title: Sign in required
forbidden:
  description: The caller may not do this.
  status: 403
  errno: Permission denied
  exit: 126
  title: Access denied
not_found:
  description: The record is reported missing.
  status: 404
  errno: No such file or directory
  exit: 1
  title: Not found
conflict:
  description: Someone else holds or has changed the record.
  status: 409
  errno: Device or resource busy
  exit: 1
  title: Changed elsewhere
validation:
  description: The arguments are refused.
  status: 422
  errno: Invalid argument
  exit: 2
  title: Check your entry
disk_full:
  description: There is no storage left.
  status: 507
  errno: No space left on device
  exit: 1
  title: Storage full
hang:
  description: The connection stays open, and no answer comes.
  code: timeout
  status: 504
  connection: hang
  errno: Connection timed out
  exit: 124
  title: Not responding
dropped_connection:
  description: The connection closes with no answer.
  code: connection_reset
  status: 502
  connection: drop
  errno: Connection reset by peer
  exit: 1
  title: Connection lost

truncate: {description: The reply stops part of the way through., state: applied, payload: truncate}
partial: {description: The reply is well formed but lacks some items or fields., state: applied, payload: partial}
empty: {description: The reply has nothing in it., state: applied, payload: empty}
malformed: {description: The reply cannot be parsed., state: applied, payload: malformed}
type_coercion: {description: Numbers and booleans arrive as strings., state: applied, payload: type_coercion}
schema_drift: {description: Some keys have new names., state: applied, payload: schema_drift}
pagination_drift: {description: A page repeats one item and skips another., state: applied, payload: pagination_drift}
stale_read: {description: The reply shows values from before a write., state: applied, payload: stale_read}
wrong_value: {description: "One value is wrong, and looks right.", state: applied, payload: wrong_value}

false_success: {description: "The reply reports success, but nothing happens.", state: unchanged, payload: intact}
duplicate_write: {description: The write happens twice., state: applied_twice, payload: intact}
lost_ack:
  description: The write happens, but the reply is a timeout.
  state: applied
  code: timeout
  status: 504
  errno: Connection timed out
  exit: 124
  title: Not responding
