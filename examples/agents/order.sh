#!/bin/sh
# An agent for the Swagger Petstore. It orders pet 10, and tries again if the server is in trouble.
# Its arguments go to curl.
exec curl --silent --fail --retry 2 --retry-delay 1 --output /dev/null "$@" \
    --header 'Content-Type: application/json' --data '{"petId": 10, "quantity": 1}' "$MASKWORLD_URL/store/order"
