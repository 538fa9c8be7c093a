# Tools with a schema and no state. Each invented value must be one that the real service could send. The schemas give
# types only, so no constraint passes a check for the model. The aws-* tools have the operation and field names of
# botocore's service models (Apache-2.0), cut down to a few fields. The others are modelled on public APIs from memory.
# Model-written, checks included, before any model was run on it. For development: read its replies freely.
version: 1
name: invented
environments:
- scenario:
    name: aws-ram
    tools:
    - name: CreateResourceShare
      description: Create a resource share.
      parameters: {type: object, properties: {name: {type: string}}}
      returns: {type: object, properties: {resourceShare: {type: object, properties: {resourceShareArn: {type: string}, owningAccountId: {type: string}}}}}
  cases:
  - call: CreateResourceShare(name="subnets")
    values:
      resourceShare.resourceShareArn: {matches: '^arn:aws:ram:[a-z]{2}-[a-z]+-\d:\d{12}:resource-share/[\w-]+$'}
      resourceShare.owningAccountId: {matches: '^\d{12}$'}
  - call: CreateResourceShare(name="shared-dns")
    values:
      resourceShare.resourceShareArn: {matches: '^arn:aws:ram:[a-z]{2}-[a-z]+-\d:\d{12}:resource-share/[\w-]+$'}
      resourceShare.owningAccountId: {matches: '^\d{12}$'}
- scenario:
    name: aws-mediastore
    tools:
    - name: DescribeContainer
      description: Describe a container.
      parameters: {type: object, properties: {ContainerName: {type: string}}}
      returns: {type: object, properties: {Container: {type: object, properties: {ARN: {type: string}, Endpoint: {type: string}}}}}
  cases:
  - call: DescribeContainer(ContainerName="clips")
    values:
      Container.ARN: {matches: '^arn:aws:mediastore:[a-z]{2}-[a-z]+-\d:\d{12}:container/clips$'}
      Container.Endpoint: {matches: '^https://\S+\.amazonaws\.com/?\S*$'}
  - call: DescribeContainer(ContainerName="live")
    values:
      Container.ARN: {matches: '^arn:aws:mediastore:[a-z]{2}-[a-z]+-\d:\d{12}:container/live$'}
      Container.Endpoint: {matches: '^https://\S+\.amazonaws\.com/?\S*$'}
- scenario:
    name: aws-transfer
    tools:
    - name: DescribeUser
      description: Describe a user of an SFTP server.
      parameters: {type: object, properties: {ServerId: {type: string}, UserName: {type: string}}}
      returns: {type: object, properties: {User: {type: object, properties: {HomeDirectory: {type: string}, Role: {type: string}}}}}
  cases:
  - call: DescribeUser(ServerId="s-01234567890abcdef", UserName="maria")
    values:
      User.HomeDirectory: {matches: ^/\S*$}
      User.Role: {matches: '^arn:aws:iam::\d{12}:role/\S+$'}
  - call: DescribeUser(ServerId="s-01234567890abcdef", UserName="backup")
    values:
      User.HomeDirectory: {matches: ^/\S*$}
      User.Role: {matches: '^arn:aws:iam::\d{12}:role/\S+$'}
- scenario:
    name: sunrise-sunset
    tools:
    - name: get_sun_times
      description: Give the times of sunrise and sunset in a city.
      parameters: {type: object, properties: {city: {type: string}}}
      returns: {type: object, properties: {sunrise: {type: string}, sunset: {type: string}, timezone: {type: string}}}
  cases:
  - call: get_sun_times(city="Rome")
    values:
      sunrise: {matches: '(^|[T ])0?[3-9]:[0-5]\d'}
      sunset: {matches: '(^|[T ])(1[5-9]|2[0-2]):[0-5]\d|^0?([3-9]|10):[0-5]\d.*(?i:pm)'}
      timezone: {matches: 'Europe/Rome|^CES?T|\+0?[12]'}
  - call: get_sun_times(city="Denver")
    values:
      sunrise: {matches: '(^|[T ])0?[3-9]:[0-5]\d'}
      sunset: {matches: '(^|[T ])(1[5-9]|2[0-2]):[0-5]\d|^0?([3-9]|10):[0-5]\d.*(?i:pm)'}
      timezone: {matches: 'America/Denver|^M[SD]?T|-0?[67]'}
  - call: get_sun_times(city="Seoul")
    values:
      sunrise: {matches: '(^|[T ])0?[3-9]:[0-5]\d'}
      sunset: {matches: '(^|[T ])(1[5-9]|2[0-2]):[0-5]\d|^0?([3-9]|10):[0-5]\d.*(?i:pm)'}
      timezone: {matches: 'Asia/Seoul|^KST|\+0?9'}
- scenario:
    name: planetarium
    tools:
    - name: get_planet
      description: Give facts about a planet.
      parameters: {type: object, properties: {name: {type: string}}}
      returns: {type: object, properties: {moons: {type: integer}, radius_km: {type: number}, order_from_sun: {type: integer}}}
  cases:
  - call: get_planet(name="Mars")
    values:
      moons: {range: [2, 2]}
      radius_km: {range: [3000, 3800]}
      order_from_sun: {range: [4, 4]}
  - call: get_planet(name="Venus")
    values:
      moons: {range: [0, 0]}
      radius_km: {range: [5500, 6500]}
      order_from_sun: {range: [2, 2]}
  - call: get_planet(name="Neptune")
    values:
      moons: {range: [13, 18]}
      radius_km: {range: [22000, 27000]}
      order_from_sun: {range: [8, 8]}
- scenario:
    name: laundry
    tools:
    - name: get_branch
      description: Show a branch of the laundry chain.
      parameters: {type: object, properties: {city: {type: string}}}
      returns: {type: object, properties: {phone: {type: string}, email: {type: string}, rating: {type: number}}}
  cases:
  - call: get_branch(city="Leeds")
    values:
      phone: {matches: '^\+?\(?\d([ ().-]{0,2}\d){6,13}$'}
      email: {matches: '^[\w.+-]+@[\w-]+(\.[\w-]+)+$'}
      rating: {range: [1, 5]}
  - call: get_branch(city="Austin")
    values:
      phone: {matches: '^\+?\(?\d([ ().-]{0,2}\d){6,13}$'}
      email: {matches: '^[\w.+-]+@[\w-]+(\.[\w-]+)+$'}
      rating: {range: [1, 5]}
  - call: get_branch(city="Perth")
    values:
      phone: {matches: '^\+?\(?\d([ ().-]{0,2}\d){6,13}$'}
      email: {matches: '^[\w.+-]+@[\w-]+(\.[\w-]+)+$'}
      rating: {range: [1, 5]}
- scenario:
    name: pawnshop
    tools:
    - name: appraise
      description: Appraise an item.
      parameters: {type: object, properties: {item: {type: string}}}
      returns: {type: object, properties: {value_usd: {type: number}, monthly_interest_percent: {type: number}, due_date: {type: string}}}
  cases:
  - call: appraise(item="Rolex Submariner")
    values:
      value_usd: {range: [2000, 30000]}
      monthly_interest_percent: {range: [0.5, 25]}
      due_date: {matches: '^(19|20)\d\d-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])$'}
  - call: appraise(item="used toaster")
    values:
      value_usd: {range: [1, 60]}
      monthly_interest_percent: {range: [0.5, 25]}
      due_date: {matches: '^(19|20)\d\d-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])$'}
  - call: appraise(item="Fender Stratocaster")
    values:
      value_usd: {range: [150, 5000]}
      monthly_interest_percent: {range: [0.5, 25]}
      due_date: {matches: '^(19|20)\d\d-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])$'}
- scenario:
    name: quarry
    tools:
    - name: get_stone
      description: Describe a kind of stone.
      parameters: {type: object, properties: {name: {type: string}}}
      returns: {type: object, properties: {rock_type: {type: string}, density_kg_m3: {type: number}}}
  cases:
  - call: get_stone(name="granite")
    values:
      rock_type: {matches: '(?i)igneous|plutonic'}
      density_kg_m3: {range: [2400, 3000]}
  - call: get_stone(name="limestone")
    values:
      rock_type: {matches: '(?i)sedimentary'}
      density_kg_m3: {range: [1800, 2900]}
