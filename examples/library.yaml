name: library
task: Help a member renew a loan.
state:
  books:
    B-17: {id: B-17, title: Salt Roads, status: on_loan, renewals: 1}
rules:
  - A book can be renewed twice at most.
tools:
  - name: get_book
    description: Look up a book by its id.
    parameters: {type: object, properties: {id: {type: string}}, required: [id]}
directives: []
