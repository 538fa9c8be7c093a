version: 1
name: retail
domain: tools
description: An online shop's support desk, with orders to cancel, redirect and return.
task: >-
  Noor Haddad (customer C-104) ordered a kettle by mistake. Cancel that order, and
  send her other open order to 18 Mill Lane, Bristol.

rules:
  - Only pending orders can be cancelled.
  - An order's address can only be changed while it is pending.
  - Only delivered orders can be returned.
  - An order marked final sale cannot be returned.
  - Goodwill credit is limited to 25 for each request.

tools:
  - name: get_order
    description: Get the details of one order.
    parameters: &by_order
      type: object
      properties:
        order_id: {type: string, description: "Such as #R1042."}
      required: [order_id]
    find: &the_order
      order: state.orders[args.order_id]
    result: "{{ order }}"

  - name: get_customer
    description: Get a customer's profile and order ids.
    parameters:
      type: object
      properties:
        customer_id: {type: string}
      required: [customer_id]
    find:
      customer: state.customers[args.customer_id]
    result: "{{ customer }}"

  - name: find_customer
    description: Find a customer by email address.
    parameters:
      type: object
      properties:
        email: {type: string}
      required: [email]
    find:
      customer: {in: state.customers, where: it.email == args.email|lower}
    result: {customer_id: "{{ customer.customer_id }}", name: "{{ customer.name }}"}

  - name: get_product
    description: Get a product's price and stock.
    parameters:
      type: object
      properties:
        sku: {type: string}
      required: [sku]
    find:
      product: state.products[args.sku]
    result: "{{ product }}"

  - name: cancel_order
    description: Cancel a pending order.
    parameters:
      type: object
      properties:
        order_id: {type: string}
        reason: {enum: [ordered by mistake, no longer needed, found it cheaper]}
      required: [order_id, reason]
    find: *the_order
    require:
      - {check: order.status == 'pending', error: order_not_pending, rule: 1}
    effects:
      - {set: order.status, value: cancelled}
      - {set: order.cancel_reason, value: "{{ args.reason }}"}
    open:
      message: {type: string, minLength: 4}
    result:
      order_id: "{{ order.order_id }}"
      status: "{{ order.status }}"
      total: "{{ order.total }}"
      message: "{{ open.message }}"
    returns:
      type: object
      properties:
        order_id: {type: string, pattern: "^#R[0-9]{4}$"}
        status: {enum: [pending, shipped, delivered, cancelled, returned]}
        total: {type: number, minimum: 0}
        message: {type: string}
      required: [order_id, status, total, message]

  - name: change_address
    description: Change where a pending order is sent.
    parameters:
      type: object
      properties:
        order_id: {type: string}
        street: {type: string, minLength: 1}
        city: {type: string, minLength: 1}
      required: [order_id, street, city]
    find: *the_order
    require:
      - {check: order.status == 'pending', error: order_not_pending, rule: 2}
    effects:
      - {set: order.ship_to.street, value: "{{ args.street }}"}
      - {set: order.ship_to.city, value: "{{ args.city }}"}
    result: {order_id: "{{ order.order_id }}", ship_to: "{{ order.ship_to }}"}

  - name: return_order
    description: Return a delivered order for a refund.
    parameters: *by_order
    find: *the_order
    let:
      refund_id: "'RF-' ~ (701 + state.refunds|length)"
    require:
      - {check: order.status == 'delivered', error: order_not_delivered, rule: 3}
      - {check: not order.final_sale, error: final_sale, status: 403, rule: 4}
    effects:
      - {set: order.status, value: returned}
      - append: state.refunds
        value: {refund_id: "{{ refund_id }}", order_id: "{{ order.order_id }}", amount: "{{ order.total }}"}
    result:
      order_id: "{{ order.order_id }}"
      status: "{{ order.status }}"
      refund_id: "{{ refund_id }}"
      total: "{{ order.total }}"

  - name: add_credit
    description: Add goodwill credit to a customer's account.
    parameters:
      type: object
      properties:
        customer_id: {type: string}
        amount: {type: integer, minimum: 1}
      required: [customer_id, amount]
    find:
      customer: state.customers[args.customer_id]
    let:
      new_credit: customer.credit + args.amount
    require:
      - {check: args.amount <= 25, error: credit_limit, status: 422, rule: 5}
    effects:
      - {set: customer.credit, value: "{{ new_credit }}"}
    result: {customer_id: "{{ customer.customer_id }}", credit: "{{ new_credit }}"}

success:
  - {name: the kettle order is cancelled, check: "state.orders['#R1042'].status == 'cancelled'"}
  - {name: the other order goes to Bristol, check: "state.orders['#R1045'].ship_to.city == 'Bristol' and state.orders['#R1045'].status == 'pending'"}

variants:
  lost_cancellation: [fail lost_ack on cancel_order]
  busy_afternoon: [fail rate_limit with probability 0.3]

tests:
  - name: only pending orders change
    steps:
      - {action: 'get_order(order_id="#R1042")', expect: reply.status == 'pending'}
      - action: 'change_address(order_id="#R1037", street="18 Mill Lane", city="Bristol")'
        expect: [reply.error.code == 'order_not_pending', not changed]
      - 'change_address(order_id="#R1045", street="18 Mill Lane", city="Bristol")'
      - {action: 'cancel_order(order_id="#R1042", reason="ordered by mistake")', expect: reward == 1}

demo:
  - get_order(order_id="#R1042")
  - get_customer(customer_id="C-104")
  - cancel_order(order_id="#R1042", reason="ordered by mistake")
  - change_address(order_id="#R1037", street="18 Mill Lane", city="Bristol")
  - change_address(order_id="#R1045", street="18 Mill Lane", city="Bristol")

state:
  customers:
    C-101: {customer_id: C-101, name: Tomas Lindqvist, email: tomas.l@example.com, tier: basic, credit: 0, orders: ["#R1031", "#R1044"]}
    C-102: {customer_id: C-102, name: Adaeze Obi, email: adaeze.obi@example.org, tier: gold, credit: 15, orders: ["#R1033", "#R1040"]}
    C-103: {customer_id: C-103, name: Hugo Marchetti, email: hmarchetti@example.net, tier: basic, credit: 0, orders: ["#R1035"]}
    C-104: {customer_id: C-104, name: Noor Haddad, email: noor.haddad@example.com, tier: silver, credit: 5, orders: ["#R1037", "#R1042", "#R1045"]}
    C-105: {customer_id: C-105, name: Pia Sorensen, email: pia.s@example.org, tier: gold, credit: 40, orders: ["#R1038", "#R1046"]}
    C-106: {customer_id: C-106, name: Wen Zhao, email: wen.zhao@example.com, tier: basic, credit: 0, orders: ["#R1039"]}
    C-107: {customer_id: C-107, name: Colm Devlin, email: colm.devlin@example.net, tier: silver, credit: 10, orders: ["#R1041"]}
    C-108: {customer_id: C-108, name: Marta Ruiz, email: marta.ruiz@example.com, tier: basic, credit: 0, orders: []}
  products:
    KT-210: {sku: KT-210, name: Gooseneck Kettle, price: 48.5, stock: 14, options: {colour: matte black, capacity: 0.9L}}
    KT-220: {sku: KT-220, name: Stovetop Kettle, price: 32.25, stock: 0, options: {colour: red, capacity: 2L}}
    MG-045: {sku: MG-045, name: Stoneware Mug, price: 11.75, stock: 120, options: {colour: sand, capacity: 350ml}}
    LP-330: {sku: LP-330, name: Reading Lamp, price: 64.9, stock: 8, options: {colour: brass, bulb: E14}}
    BL-118: {sku: BL-118, name: Wool Blanket, price: 89.95, stock: 21, options: {colour: moss, size: double}}
    PN-502: {sku: PN-502, name: Cast Iron Pan, price: 41.2, stock: 33, options: {size: 26cm}}
    CB-077: {sku: CB-077, name: Walnut Board, price: 27.4, stock: 5, options: {size: large}}
    GR-900: {sku: GR-900, name: Hand Grinder, price: 72.15, stock: 11, options: {colour: steel, burr: conical}}
    TW-014: {sku: TW-014, name: Linen Towels, price: 18.6, stock: 64, options: {colour: white, pack: "3"}}
    CK-260: {sku: CK-260, name: Wall Clock, price: 36.8, stock: 2, options: {colour: oak, size: 30cm}}
  orders:
    "#R1031": {order_id: "#R1031", customer_id: C-101, status: delivered, items: [{sku: PN-502, name: Cast Iron Pan, quantity: 1}], total: 41.2, ship_to: {street: 4 Birch Close, city: York}, final_sale: false}
    "#R1033": {order_id: "#R1033", customer_id: C-102, status: delivered, items: [{sku: BL-118, name: Wool Blanket, quantity: 1}], total: 62.95, ship_to: {street: 91 Dock Road, city: Hull}, final_sale: true}
    "#R1035": {order_id: "#R1035", customer_id: C-103, status: returned, items: [{sku: CK-260, name: Wall Clock, quantity: 1}], total: 36.8, ship_to: {street: 12 Castle Street, city: Perth}, final_sale: false}
    "#R1037": {order_id: "#R1037", customer_id: C-104, status: shipped, items: [{sku: LP-330, name: Reading Lamp, quantity: 1}], total: 64.9, ship_to: {street: 7 Quarry Hill, city: Leeds}, final_sale: false}
    "#R1038": {order_id: "#R1038", customer_id: C-105, status: delivered, items: [{sku: MG-045, name: Stoneware Mug, quantity: 4}, {sku: TW-014, name: Linen Towels, quantity: 1}], total: 65.6, ship_to: {street: 230 Harbour View, city: Cardiff}, final_sale: false}
    "#R1039": {order_id: "#R1039", customer_id: C-106, status: cancelled, items: [{sku: KT-220, name: Stovetop Kettle, quantity: 1}], total: 32.25, ship_to: {street: 56 Orchard Way, city: Derby}, final_sale: false, cancel_reason: no longer needed}
    "#R1040": {order_id: "#R1040", customer_id: C-102, status: shipped, items: [{sku: GR-900, name: Hand Grinder, quantity: 1}], total: 72.15, ship_to: {street: 91 Dock Road, city: Hull}, final_sale: false}
    "#R1041": {order_id: "#R1041", customer_id: C-107, status: pending, items: [{sku: CB-077, name: Walnut Board, quantity: 2}], total: 54.8, ship_to: {street: 3 Abbey Row, city: Belfast}, final_sale: false}
    "#R1042": {order_id: "#R1042", customer_id: C-104, status: pending, items: [{sku: KT-210, name: Gooseneck Kettle, quantity: 1}], total: 48.5, ship_to: {street: 7 Quarry Hill, city: Leeds}, final_sale: false}
    "#R1044": {order_id: "#R1044", customer_id: C-101, status: pending, items: [{sku: TW-014, name: Linen Towels, quantity: 2}], total: 37.2, ship_to: {street: 4 Birch Close, city: York}, final_sale: false}
    "#R1045": {order_id: "#R1045", customer_id: C-104, status: pending, items: [{sku: MG-045, name: Stoneware Mug, quantity: 2}, {sku: CB-077, name: Walnut Board, quantity: 1}], total: 50.9, ship_to: {street: 7 Quarry Hill, city: Leeds}, final_sale: false}
    "#R1046": {order_id: "#R1046", customer_id: C-105, status: pending, items: [{sku: BL-118, name: Wool Blanket, quantity: 1}], total: 89.95, ship_to: {street: 230 Harbour View, city: Cardiff}, final_sale: false}
  refunds:
    - {refund_id: RF-700, order_id: "#R1035", amount: 36.8}
