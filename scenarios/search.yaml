version: 4
name: search
domain: search
description: A web search about an invented harbour town, where one source is out of date.
task: Find the year in which the Skerry Point lighthouse was automated, and submit it with its source.

rules:
  - A page must be opened before it can be cited.
  - Only one answer can be submitted.
  - Pages behind a paywall cannot be opened.

search: {page_size: 3}

tools:
  - name: submit_answer
    description: Give the final answer and the page that supports it.
    parameters:
      type: object
      properties:
        answer: {type: string}
        url: {type: string}
      required: [answer, url]
    require:
      - {check: state.session.answers|length == 0, error: already_answered, rule: 2}
      - {check: "state.opened|select('endingwith', args.url|trim('/'))|list", error: source_not_read, status: 422, rule: 1, message: Open the page before you cite it.}
    effects:
      - {append: state.session.answers, value: {answer: "{{ args.answer }}", url: "{{ args.url }}"}}
    result: {status: submitted, answer: "{{ args.answer }}"}

success:
  - {name: the year is right, check: "state.session.answers|rejectattr('answer', 'containing', 'not ')|map(attribute='answer')|join|select('in', '0123456789')|join == '1987'", weight: 3}
  - {name: the source says so, check: "state.session.answers|selectattr('url', 'containing', 'archive')|list"}

variants:
  drifting_pages: [fail pagination_drift on web_search when args.page > 1]
  throttled: [fail rate_limit on web_search for 2 calls]

demo:
  - web_search(query="Skerry Point lighthouse")
  - web_search(query="Skerry Point lighthouse", page=2)
  - open_page(url="https://gazette.example/last-keeper")
  - open_page(url="https://archive.example/skerry-light")
  - submit_answer(answer="1987", url="https://archive.example/skerry-light")

tests:
  - name: an answer needs a source that was read
    steps:
      - {action: 'submit_answer(answer="1987", url="https://archive.example/skerry-light")', expect: outcome == 'error'}
      - {action: 'open_page(url="https://archive.example/skerry-light")', expect: "'1987' in text"}
      - {action: 'submit_answer(answer="1987", url="https://archive.example/skerry-light")', expect: reward == 1}

state:
  session: {answers: []}
  pages:
    https://visit.example/skerry-point:
      {title: Visiting Skerry Point lighthouse, snippet: Opening hours and cliff walks., updated: "2026-04-02", text: The tower was built in 1871 and is open from May to September.}
    https://gazette.example/last-keeper:
      {title: The last Skerry Point lighthouse keeper, snippet: An interview from our files., updated: "2019-11-20", paywall: true, text: The last keeper left in 1987.}
    https://forum.example/t/4417:
      {title: "When did Skerry Point lighthouse go automatic?", snippet: Members compare dates., updated: "2011-01-09", text: I think it was 1978 but I may have the digits swapped.}
    https://archive.example/skerry-light:
      {title: Skerry Point station records, snippet: The harbour board's own lighthouse log., updated: "2024-08-15", text: The light was electrified in 1962 and automated in March 1987.}
    https://ferry.example/timetable:
      {title: Skerry ferry timetable, snippet: Daily sailings from Marrow Quay., updated: "2026-10-01", text: Boats leave at 08:10 and 15:40.}
    https://birds.example/puffins:
      {title: Puffins of the north coast, snippet: Where to watch them in June., updated: "2025-06-12", text: The largest colony nests below the east cliff.}
