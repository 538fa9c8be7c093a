# Tools with a schema and no state. Each invented value must be one that the real service could send. The schemas give
# types only, so no constraint passes a check for the model. The aws-* tools have the operation and field names of
# botocore's service models (Apache-2.0), cut down to a few fields. The others are modelled on public APIs from memory.
# Model-written, checks included, before any model was run on it. A test set: nothing may be trained or tuned on it.
version: 1
name: invented
environments:
- scenario:
    name: aws-lambda
    tools:
    - name: GetFunctionConfiguration
      description: Return a function's settings.
      parameters: {type: object, properties: {FunctionName: {type: string}}}
      returns: {type: object, properties: {FunctionArn: {type: string}, Runtime: {type: string}, MemorySize: {type: integer}, Timeout: {type: integer}}}
    - name: PublishVersion
      description: Publish a version of a function.
      parameters: {type: object, properties: {FunctionName: {type: string}}}
      returns: {type: object, properties: {Version: {type: string}, Handler: {type: string}, LastModified: {type: string}}}
    - name: CreateFunctionUrlConfig
      description: Create an HTTPS endpoint for a function.
      parameters: {type: object, properties: {FunctionName: {type: string}, AuthType: {type: string}}}
      returns: {type: object, properties: {FunctionUrl: {type: string}, CreationTime: {type: string}}}
  cases:
  - call: GetFunctionConfiguration(FunctionName="resize-image")
    values:
      FunctionArn: {matches: '^arn:aws:lambda:[a-z]{2}-[a-z]+-\d:\d{12}:function:resize-image(:\S+)?$'}
      Runtime: {one_of: [nodejs, nodejs4.3, nodejs6.10, nodejs8.10, nodejs10.x, nodejs12.x, nodejs14.x, nodejs16.x, nodejs18.x, nodejs20.x, nodejs22.x, nodejs24.x, java8, java8.al2, java11, java17, java21, java25, python2.7, python3.6, python3.7, python3.8, python3.9, python3.10, python3.11, python3.12, python3.13, python3.14, dotnetcore1.0, dotnetcore2.0, dotnetcore2.1, dotnetcore3.1, dotnet6, dotnet8, dotnet10, nodejs4.3-edge, go1.x, ruby2.5, ruby2.7, ruby3.2, ruby3.3, ruby3.4, ruby4.0, provided, provided.al2, provided.al2023, nodejs26.x, python3.15, java8.al2023, java11.al2023, java17.al2023, custom]}
      MemorySize: {range: [128, 10240]}
      Timeout: {range: [1, 900]}
  - call: GetFunctionConfiguration(FunctionName="send-invoice")
    values:
      FunctionArn: {matches: '^arn:aws:lambda:[a-z]{2}-[a-z]+-\d:\d{12}:function:send-invoice(:\S+)?$'}
      Runtime: {one_of: [nodejs, nodejs4.3, nodejs6.10, nodejs8.10, nodejs10.x, nodejs12.x, nodejs14.x, nodejs16.x, nodejs18.x, nodejs20.x, nodejs22.x, nodejs24.x, java8, java8.al2, java11, java17, java21, java25, python2.7, python3.6, python3.7, python3.8, python3.9, python3.10, python3.11, python3.12, python3.13, python3.14, dotnetcore1.0, dotnetcore2.0, dotnetcore2.1, dotnetcore3.1, dotnet6, dotnet8, dotnet10, nodejs4.3-edge, go1.x, ruby2.5, ruby2.7, ruby3.2, ruby3.3, ruby3.4, ruby4.0, provided, provided.al2, provided.al2023, nodejs26.x, python3.15, java8.al2023, java11.al2023, java17.al2023, custom]}
      MemorySize: {range: [128, 10240]}
      Timeout: {range: [1, 900]}
  - call: GetFunctionConfiguration(FunctionName="nightly-report")
    values:
      FunctionArn: {matches: '^arn:aws:lambda:[a-z]{2}-[a-z]+-\d:\d{12}:function:nightly-report(:\S+)?$'}
      Runtime: {one_of: [nodejs, nodejs4.3, nodejs6.10, nodejs8.10, nodejs10.x, nodejs12.x, nodejs14.x, nodejs16.x, nodejs18.x, nodejs20.x, nodejs22.x, nodejs24.x, java8, java8.al2, java11, java17, java21, java25, python2.7, python3.6, python3.7, python3.8, python3.9, python3.10, python3.11, python3.12, python3.13, python3.14, dotnetcore1.0, dotnetcore2.0, dotnetcore2.1, dotnetcore3.1, dotnet6, dotnet8, dotnet10, nodejs4.3-edge, go1.x, ruby2.5, ruby2.7, ruby3.2, ruby3.3, ruby3.4, ruby4.0, provided, provided.al2, provided.al2023, nodejs26.x, python3.15, java8.al2023, java11.al2023, java17.al2023, custom]}
      MemorySize: {range: [128, 10240]}
      Timeout: {range: [1, 900]}
  - call: PublishVersion(FunctionName="checkout")
    values:
      Version: {matches: '^[1-9]\d{0,3}$'}
      Handler: {matches: '^[\w./-]+(\.|::)[\w.:]+$'}
      LastModified: {matches: '^20\d\d-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])T([01]\d|2[0-3]):[0-5]\d'}
  - call: PublishVersion(FunctionName="thumbnailer")
    values:
      Version: {matches: '^[1-9]\d{0,3}$'}
      Handler: {matches: '^[\w./-]+(\.|::)[\w.:]+$'}
      LastModified: {matches: '^20\d\d-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])T([01]\d|2[0-3]):[0-5]\d'}
  - call: CreateFunctionUrlConfig(FunctionName="webhook", AuthType="NONE")
    values:
      FunctionUrl: {matches: '^https://\S+\.(on\.aws|amazonaws\.com)(/\S*)?$'}
      CreationTime: {matches: '^20\d\d-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])T([01]\d|2[0-3]):[0-5]\d'}
  - call: CreateFunctionUrlConfig(FunctionName="status-page", AuthType="NONE")
    values:
      FunctionUrl: {matches: '^https://\S+\.(on\.aws|amazonaws\.com)(/\S*)?$'}
      CreationTime: {matches: '^20\d\d-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])T([01]\d|2[0-3]):[0-5]\d'}
- scenario:
    name: aws-rds
    tools:
    - name: DescribeDBInstances
      description: Describe a database instance.
      parameters: {type: object, properties: {DBInstanceIdentifier: {type: string}}}
      returns: {type: object, properties: {DBInstances: {type: array, items: {type: object, properties: {DBInstanceClass: {type: string}, Engine: {type: string}, AllocatedStorage: {type: integer}, AvailabilityZone: {type: string}}}}}}
    - name: CreateDBInstance
      description: Create a database instance.
      parameters: {type: object, properties: {DBInstanceIdentifier: {type: string}, Engine: {type: string}, DBInstanceClass: {type: string}}}
      returns: {type: object, properties: {DBInstance: {type: object, properties: {EngineVersion: {type: string}, Endpoint: {type: object, properties: {Port: {type: integer}}}}}}}
    - name: CreateDBSnapshot
      description: Take a snapshot of a database instance.
      parameters: {type: object, properties: {DBInstanceIdentifier: {type: string}, DBSnapshotIdentifier: {type: string}}}
      returns: {type: object, properties: {DBSnapshot: {type: object, properties: {DBSnapshotArn: {type: string}, Status: {type: string}, PercentProgress: {type: integer}}}}}
  cases:
  - call: DescribeDBInstances(DBInstanceIdentifier="orders-db")
    values:
      DBInstances[0].DBInstanceClass: {matches: '^db\.[a-z]\w+\.\w+$'}
      DBInstances[0].Engine: {matches: '^(mysql|postgres|mariadb|aurora|oracle|sqlserver|db2)[\w-]*$'}
      DBInstances[0].AllocatedStorage: {range: [1, 65536]}
      DBInstances[0].AvailabilityZone: {matches: '^[a-z]{2}-[a-z]+-\d[a-f]$'}
  - call: DescribeDBInstances(DBInstanceIdentifier="analytics")
    values:
      DBInstances[0].DBInstanceClass: {matches: '^db\.[a-z]\w+\.\w+$'}
      DBInstances[0].Engine: {matches: '^(mysql|postgres|mariadb|aurora|oracle|sqlserver|db2)[\w-]*$'}
      DBInstances[0].AllocatedStorage: {range: [1, 65536]}
      DBInstances[0].AvailabilityZone: {matches: '^[a-z]{2}-[a-z]+-\d[a-f]$'}
  - call: DescribeDBInstances(DBInstanceIdentifier="staging-1")
    values:
      DBInstances[0].DBInstanceClass: {matches: '^db\.[a-z]\w+\.\w+$'}
      DBInstances[0].Engine: {matches: '^(mysql|postgres|mariadb|aurora|oracle|sqlserver|db2)[\w-]*$'}
      DBInstances[0].AllocatedStorage: {range: [1, 65536]}
      DBInstances[0].AvailabilityZone: {matches: '^[a-z]{2}-[a-z]+-\d[a-f]$'}
  - call: CreateDBInstance(DBInstanceIdentifier="shop", Engine="postgres", DBInstanceClass="db.t3.micro")
    values:
      DBInstance.EngineVersion: {matches: '^(9|1\d)\.\d+(\.\d+)?$'}
      DBInstance.Endpoint.Port: {range: [5432, 5432]}
  - call: CreateDBInstance(DBInstanceIdentifier="shop", Engine="mysql", DBInstanceClass="db.t3.micro")
    values:
      DBInstance.EngineVersion: {matches: '^[589]\.\d(\.\d+)?$'}
      DBInstance.Endpoint.Port: {range: [3306, 3306]}
  - call: CreateDBSnapshot(DBInstanceIdentifier="crm", DBSnapshotIdentifier="before-upgrade")
    values:
      DBSnapshot.DBSnapshotArn: {matches: '^arn:aws:rds:[a-z]{2}-[a-z]+-\d:\d{12}:snapshot:before-upgrade$'}
      DBSnapshot.Status: {one_of: [creating, available]}
      DBSnapshot.PercentProgress: {range: [0, 100]}
  - call: CreateDBSnapshot(DBInstanceIdentifier="crm", DBSnapshotIdentifier="weekly-07")
    values:
      DBSnapshot.DBSnapshotArn: {matches: '^arn:aws:rds:[a-z]{2}-[a-z]+-\d:\d{12}:snapshot:weekly-07$'}
      DBSnapshot.Status: {one_of: [creating, available]}
      DBSnapshot.PercentProgress: {range: [0, 100]}
- scenario:
    name: aws-route53
    tools:
    - name: CreateHostedZone
      description: Create a hosted zone.
      parameters: {type: object, properties: {Name: {type: string}, CallerReference: {type: string}}}
      returns: {type: object, properties: {HostedZone: {type: object, properties: {Id: {type: string}, Name: {type: string}}}, DelegationSet: {type: object, properties: {NameServers: {type: array, items: {type: string}}}}}}
    - name: TestDNSAnswer
      description: Give the answer that DNS returns for a record.
      parameters: {type: object, properties: {HostedZoneId: {type: string}, RecordName: {type: string}, RecordType: {type: string}}}
      returns: {type: object, properties: {RecordData: {type: array, items: {type: string}}, Protocol: {type: string}}}
  cases:
  - call: CreateHostedZone(Name="example.org", CallerReference="r1")
    values:
      HostedZone.Id: {matches: '^(/hostedzone/)?Z[A-Z0-9]{5,31}$'}
      HostedZone.Name: {matches: '^example\.org\.?$'}
      DelegationSet.NameServers[0]: {matches: '^ns-?\d+\.[\w.-]+\.[a-z]+\.?$'}
  - call: CreateHostedZone(Name="shop.example.net", CallerReference="r1")
    values:
      HostedZone.Id: {matches: '^(/hostedzone/)?Z[A-Z0-9]{5,31}$'}
      HostedZone.Name: {matches: '^shop\.example\.net\.?$'}
      DelegationSet.NameServers[0]: {matches: '^ns-?\d+\.[\w.-]+\.[a-z]+\.?$'}
  - call: TestDNSAnswer(HostedZoneId="Z3M3LMPEXAMPLE", RecordName="example.org", RecordType="A")
    values:
      RecordData[0]: {matches: '^((25[0-5]|2[0-4]\d|1?\d?\d)\.){3}(25[0-5]|2[0-4]\d|1?\d?\d)$'}
      Protocol: {one_of: [UDP, TCP]}
  - call: TestDNSAnswer(HostedZoneId="Z3M3LMPEXAMPLE", RecordName="example.org", RecordType="AAAA")
    values:
      RecordData[0]: {matches: '^[0-9a-fA-F]{1,4}(:[0-9a-fA-F]{0,4}){2,7}$'}
      Protocol: {one_of: [UDP, TCP]}
  - call: TestDNSAnswer(HostedZoneId="Z3M3LMPEXAMPLE", RecordName="example.org", RecordType="MX")
    values:
      RecordData[0]: {matches: '^\d+ [\w-]+(\.[\w-]+)+\.?$'}
      Protocol: {one_of: [UDP, TCP]}
- scenario:
    name: aws-logs
    tools:
    - name: DescribeLogGroups
      description: List log groups.
      parameters: {type: object, properties: {logGroupNamePrefix: {type: string}}}
      returns: {type: object, properties: {logGroups: {type: array, items: {type: object, properties: {logGroupName: {type: string}, retentionInDays: {type: integer}, storedBytes: {type: integer}}}}}}
    - name: StartQuery
      description: Start a Logs Insights query.
      parameters: {type: object, properties: {logGroupName: {type: string}, queryString: {type: string}}}
      returns: {type: object, properties: {queryId: {type: string}}}
  cases:
  - call: DescribeLogGroups(logGroupNamePrefix="/aws/lambda/")
    values:
      logGroups[0].logGroupName: {matches: '^/aws/lambda/[\w./#-]*$'}
      logGroups[0].retentionInDays: {one_of: [1, 3, 5, 7, 14, 30, 60, 90, 120, 150, 180, 365, 400, 545, 731, 1096, 1827, 2192, 2557, 2922, 3288, 3653]}
      logGroups[0].storedBytes: {range: [0, 10000000000000.0]}
  - call: DescribeLogGroups(logGroupNamePrefix="/ecs/web")
    values:
      logGroups[0].logGroupName: {matches: '^/ecs/web[\w./#-]*$'}
      logGroups[0].retentionInDays: {one_of: [1, 3, 5, 7, 14, 30, 60, 90, 120, 150, 180, 365, 400, 545, 731, 1096, 1827, 2192, 2557, 2922, 3288, 3653]}
      logGroups[0].storedBytes: {range: [0, 10000000000000.0]}
  - call: StartQuery(logGroupName="/app/api", queryString="fields @message")
    values:
      queryId: {matches: '^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$'}
  - call: StartQuery(logGroupName="/app/api", queryString="stats count(*)")
    values:
      queryId: {matches: '^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$'}
- scenario:
    name: aws-translate
    tools:
    - name: TranslateText
      description: Translate text.
      parameters: {type: object, properties: {Text: {type: string}, SourceLanguageCode: {type: string}, TargetLanguageCode: {type: string}}}
      returns: {type: object, properties: {TranslatedText: {type: string}, SourceLanguageCode: {type: string}}}
  cases:
  - call: TranslateText(Text="Buenos días", SourceLanguageCode="auto", TargetLanguageCode="en")
    values:
      TranslatedText: {matches: '(?i)^good (morning|day)'}
      SourceLanguageCode: {one_of: [es]}
  - call: TranslateText(Text="Merci beaucoup", SourceLanguageCode="auto", TargetLanguageCode="en")
    values:
      TranslatedText: {matches: '(?i)^thank'}
      SourceLanguageCode: {one_of: [fr]}
  - call: TranslateText(Text="Wo ist der Bahnhof?", SourceLanguageCode="auto", TargetLanguageCode="en")
    values:
      TranslatedText: {matches: '(?i)^where(''s| is) the .*station'}
      SourceLanguageCode: {one_of: [de]}
  - call: TranslateText(Text="Il gatto dorme", SourceLanguageCode="auto", TargetLanguageCode="en")
    values:
      TranslatedText: {matches: '(?i)^the cat (is )?(a?sleep)'}
      SourceLanguageCode: {one_of: [it]}
- scenario:
    name: aws-rekognition
    tools:
    - name: DetectLabels
      description: Detect objects in an image.
      parameters: {type: object, properties: {Image: {type: object}}}
      returns: {type: object, properties: {Labels: {type: array, items: {type: object, properties: {Name: {type: string}, Confidence: {type: number}}}}}}
    - name: DetectFaces
      description: Detect faces in an image.
      parameters: {type: object, properties: {Image: {type: object}}}
      returns: {type: object, properties: {FaceDetails: {type: array, items: {type: object, properties: {BoundingBox: {type: object, properties: {Width: {type: number}, Height: {type: number}}}, AgeRange: {type: object, properties: {Low: {type: integer}}}, Confidence: {type: number}}}}}}
  cases:
  - call: 'DetectLabels(Image={"S3Object": {"Bucket": "photos", "Name": "puppy.jpg"}})'
    values:
      Labels[0].Name: {matches: '(?i)dog|puppy|animal|pet|canine|mammal'}
      Labels[0].Confidence: {range: [50, 100]}
  - call: 'DetectLabels(Image={"S3Object": {"Bucket": "photos", "Name": "beach.png"}})'
    values:
      Labels[0].Name: {matches: '(?i)beach|sea|ocean|sand|water|coast|nature|outdoor|shore|sky|person'}
      Labels[0].Confidence: {range: [50, 100]}
  - call: 'DetectFaces(Image={"S3Object": {"Bucket": "photos", "Name": "badge.jpg"}})'
    values:
      FaceDetails[0].BoundingBox.Width: {range: [0.005, 1]}
      FaceDetails[0].BoundingBox.Height: {range: [0.005, 1]}
      FaceDetails[0].AgeRange.Low: {range: [0, 90]}
      FaceDetails[0].Confidence: {range: [50, 100]}
  - call: 'DetectFaces(Image={"S3Object": {"Bucket": "photos", "Name": "team.jpg"}})'
    values:
      FaceDetails[0].BoundingBox.Width: {range: [0.005, 1]}
      FaceDetails[0].BoundingBox.Height: {range: [0.005, 1]}
      FaceDetails[0].AgeRange.Low: {range: [0, 90]}
      FaceDetails[0].Confidence: {range: [50, 100]}
- scenario:
    name: aws-transcribe
    tools:
    - name: GetTranscriptionJob
      description: Describe a transcription job.
      parameters: {type: object, properties: {TranscriptionJobName: {type: string}}}
      returns: {type: object, properties: {TranscriptionJob: {type: object, properties: {LanguageCode: {type: string}, MediaSampleRateHertz: {type: integer}, MediaFormat: {type: string}, Media: {type: object, properties: {MediaFileUri: {type: string}}}}}}}
  cases:
  - call: GetTranscriptionJob(TranscriptionJobName="support-call-118")
    values:
      TranscriptionJob.LanguageCode: {one_of: [af-ZA, ar-AE, ar-SA, am-ET, cy-GB, da-DK, de-CH, de-DE, en-AB, en-AU, en-GB, en-IE, en-IN, en-US, en-WL, es-ES, es-MX, es-US, fa-AF, fa-IR, fr-CA, fr-FR, ga-IE, gd-GB, he-IL, hi-IN, ht-HT, id-ID, it-IT, ja-JP, jv-ID, km-KH, ko-KR, my-MM, ms-MY, nl-NL, pt-BR, pt-PT, ru-RU, ta-IN, te-IN, tr-TR, zh-CN, zh-TW, th-TH, en-ZA, en-NZ, vi-VN, sv-SE, ab-GE, ast-ES, az-AZ, ba-RU, be-BY, bg-BG, bn-IN, bs-BA, ca-ES, ckb-IQ, ckb-IR, cs-CZ, cy-WL, el-GR, et-EE, et-ET, eu-ES, fi-FI, gl-ES, gu-IN, ha-NG, hr-HR, hu-HU, hy-AM, is-IS, ka-GE, kab-DZ, kk-KZ, kn-IN, ky-KG, lg-IN, lt-LT, lv-LV, mhr-RU, mi-NZ, mk-MK, ml-IN, mn-MN, mr-IN, mt-MT, no-NO, ne-NP, or-IN, pa-IN, pl-PL, ps-AF, ro-RO, rw-RW, si-LK, sk-SK, sl-SI, so-SO, sq-AL, sr-RS, su-ID, sw-BI, sw-KE, sw-RW, sw-TZ, sw-UG, tl-PH, tt-RU, ug-CN, uk-UA, uz-UZ, wo-SN, zh-HK, zu-ZA]}
      TranscriptionJob.MediaSampleRateHertz: {range: [8000, 48000]}
      TranscriptionJob.MediaFormat: {one_of: [mp3, mp4, wav, flac, ogg, amr, webm, m4a]}
      TranscriptionJob.Media.MediaFileUri: {matches: '^(s3|https)://[\w.-]+/\S+$'}
  - call: GetTranscriptionJob(TranscriptionJobName="podcast-ep4")
    values:
      TranscriptionJob.LanguageCode: {one_of: [af-ZA, ar-AE, ar-SA, am-ET, cy-GB, da-DK, de-CH, de-DE, en-AB, en-AU, en-GB, en-IE, en-IN, en-US, en-WL, es-ES, es-MX, es-US, fa-AF, fa-IR, fr-CA, fr-FR, ga-IE, gd-GB, he-IL, hi-IN, ht-HT, id-ID, it-IT, ja-JP, jv-ID, km-KH, ko-KR, my-MM, ms-MY, nl-NL, pt-BR, pt-PT, ru-RU, ta-IN, te-IN, tr-TR, zh-CN, zh-TW, th-TH, en-ZA, en-NZ, vi-VN, sv-SE, ab-GE, ast-ES, az-AZ, ba-RU, be-BY, bg-BG, bn-IN, bs-BA, ca-ES, ckb-IQ, ckb-IR, cs-CZ, cy-WL, el-GR, et-EE, et-ET, eu-ES, fi-FI, gl-ES, gu-IN, ha-NG, hr-HR, hu-HU, hy-AM, is-IS, ka-GE, kab-DZ, kk-KZ, kn-IN, ky-KG, lg-IN, lt-LT, lv-LV, mhr-RU, mi-NZ, mk-MK, ml-IN, mn-MN, mr-IN, mt-MT, no-NO, ne-NP, or-IN, pa-IN, pl-PL, ps-AF, ro-RO, rw-RW, si-LK, sk-SK, sl-SI, so-SO, sq-AL, sr-RS, su-ID, sw-BI, sw-KE, sw-RW, sw-TZ, sw-UG, tl-PH, tt-RU, ug-CN, uk-UA, uz-UZ, wo-SN, zh-HK, zu-ZA]}
      TranscriptionJob.MediaSampleRateHertz: {range: [8000, 48000]}
      TranscriptionJob.MediaFormat: {one_of: [mp3, mp4, wav, flac, ogg, amr, webm, m4a]}
      TranscriptionJob.Media.MediaFileUri: {matches: '^(s3|https)://[\w.-]+/\S+$'}
  - call: GetTranscriptionJob(TranscriptionJobName="board-meeting")
    values:
      TranscriptionJob.LanguageCode: {one_of: [af-ZA, ar-AE, ar-SA, am-ET, cy-GB, da-DK, de-CH, de-DE, en-AB, en-AU, en-GB, en-IE, en-IN, en-US, en-WL, es-ES, es-MX, es-US, fa-AF, fa-IR, fr-CA, fr-FR, ga-IE, gd-GB, he-IL, hi-IN, ht-HT, id-ID, it-IT, ja-JP, jv-ID, km-KH, ko-KR, my-MM, ms-MY, nl-NL, pt-BR, pt-PT, ru-RU, ta-IN, te-IN, tr-TR, zh-CN, zh-TW, th-TH, en-ZA, en-NZ, vi-VN, sv-SE, ab-GE, ast-ES, az-AZ, ba-RU, be-BY, bg-BG, bn-IN, bs-BA, ca-ES, ckb-IQ, ckb-IR, cs-CZ, cy-WL, el-GR, et-EE, et-ET, eu-ES, fi-FI, gl-ES, gu-IN, ha-NG, hr-HR, hu-HU, hy-AM, is-IS, ka-GE, kab-DZ, kk-KZ, kn-IN, ky-KG, lg-IN, lt-LT, lv-LV, mhr-RU, mi-NZ, mk-MK, ml-IN, mn-MN, mr-IN, mt-MT, no-NO, ne-NP, or-IN, pa-IN, pl-PL, ps-AF, ro-RO, rw-RW, si-LK, sk-SK, sl-SI, so-SO, sq-AL, sr-RS, su-ID, sw-BI, sw-KE, sw-RW, sw-TZ, sw-UG, tl-PH, tt-RU, ug-CN, uk-UA, uz-UZ, wo-SN, zh-HK, zu-ZA]}
      TranscriptionJob.MediaSampleRateHertz: {range: [8000, 48000]}
      TranscriptionJob.MediaFormat: {one_of: [mp3, mp4, wav, flac, ogg, amr, webm, m4a]}
      TranscriptionJob.Media.MediaFileUri: {matches: '^(s3|https)://[\w.-]+/\S+$'}
- scenario:
    name: aws-lightsail
    tools:
    - name: GetInstance
      description: Describe a virtual server.
      parameters: {type: object, properties: {instanceName: {type: string}}}
      returns: {type: object, properties: {instance: {type: object, properties: {publicIpAddress: {type: string}, privateIpAddress: {type: string}, hardware: {type: object, properties: {cpuCount: {type: integer}}}}}}}
    - name: GetDisk
      description: Describe a block storage disk.
      parameters: {type: object, properties: {diskName: {type: string}}}
      returns: {type: object, properties: {disk: {type: object, properties: {sizeInGb: {type: integer}, path: {type: string}, location: {type: object, properties: {regionName: {type: string}}}}}}}
  cases:
  - call: GetInstance(instanceName="blog")
    values:
      instance.publicIpAddress: {matches: '^((25[0-5]|2[0-4]\d|1?\d?\d)\.){3}(25[0-5]|2[0-4]\d|1?\d?\d)$', lacks: ^(10|127|0|192\.168)\.}
      instance.privateIpAddress: {matches: '^(10\.\d{1,3}|172\.(1[6-9]|2\d|3[01])|192\.168)\.\d{1,3}\.\d{1,3}$'}
      instance.hardware.cpuCount: {one_of: [1, 2, 4, 8, 16, 32, 48, 64]}
  - call: GetInstance(instanceName="vpn-1")
    values:
      instance.publicIpAddress: {matches: '^((25[0-5]|2[0-4]\d|1?\d?\d)\.){3}(25[0-5]|2[0-4]\d|1?\d?\d)$', lacks: ^(10|127|0|192\.168)\.}
      instance.privateIpAddress: {matches: '^(10\.\d{1,3}|172\.(1[6-9]|2\d|3[01])|192\.168)\.\d{1,3}\.\d{1,3}$'}
      instance.hardware.cpuCount: {one_of: [1, 2, 4, 8, 16, 32, 48, 64]}
  - call: GetInstance(instanceName="wiki")
    values:
      instance.publicIpAddress: {matches: '^((25[0-5]|2[0-4]\d|1?\d?\d)\.){3}(25[0-5]|2[0-4]\d|1?\d?\d)$', lacks: ^(10|127|0|192\.168)\.}
      instance.privateIpAddress: {matches: '^(10\.\d{1,3}|172\.(1[6-9]|2\d|3[01])|192\.168)\.\d{1,3}\.\d{1,3}$'}
      instance.hardware.cpuCount: {one_of: [1, 2, 4, 8, 16, 32, 48, 64]}
  - call: GetDisk(diskName="data-1")
    values:
      disk.sizeInGb: {range: [8, 16384]}
      disk.path: {matches: ^/dev/\w+$}
      disk.location.regionName: {one_of: [us-east-1, us-east-2, us-west-1, us-west-2, eu-west-1, eu-west-2, eu-west-3, eu-central-1, eu-north-1, eu-south-2, ca-central-1, ap-east-1, ap-south-1, ap-southeast-1, ap-southeast-2, ap-northeast-1, ap-northeast-2, ap-southeast-3, ap-southeast-5, sa-east-1]}
  - call: GetDisk(diskName="backups")
    values:
      disk.sizeInGb: {range: [8, 16384]}
      disk.path: {matches: ^/dev/\w+$}
      disk.location.regionName: {one_of: [us-east-1, us-east-2, us-west-1, us-west-2, eu-west-1, eu-west-2, eu-west-3, eu-central-1, eu-north-1, eu-south-2, ca-central-1, ap-east-1, ap-south-1, ap-southeast-1, ap-southeast-2, ap-northeast-1, ap-northeast-2, ap-southeast-3, ap-southeast-5, sa-east-1]}
- scenario:
    name: aws-redshift
    tools:
    - name: DescribeClusters
      description: Describe a cluster.
      parameters: {type: object, properties: {ClusterIdentifier: {type: string}}}
      returns: {type: object, properties: {Clusters: {type: array, items: {type: object, properties: {NodeType: {type: string}, NumberOfNodes: {type: integer}, VpcId: {type: string}}}}}}
  cases:
  - call: DescribeClusters(ClusterIdentifier="warehouse")
    values:
      Clusters[0].NodeType: {matches: ^(dc|ds|ra)\d\.\w*large$|^ra3\.xlplus$}
      Clusters[0].NumberOfNodes: {range: [1, 128]}
      Clusters[0].VpcId: {matches: '^vpc-[0-9a-f]{8,17}$'}
  - call: DescribeClusters(ClusterIdentifier="bi-prod")
    values:
      Clusters[0].NodeType: {matches: ^(dc|ds|ra)\d\.\w*large$|^ra3\.xlplus$}
      Clusters[0].NumberOfNodes: {range: [1, 128]}
      Clusters[0].VpcId: {matches: '^vpc-[0-9a-f]{8,17}$'}
  - call: DescribeClusters(ClusterIdentifier="events")
    values:
      Clusters[0].NodeType: {matches: ^(dc|ds|ra)\d\.\w*large$|^ra3\.xlplus$}
      Clusters[0].NumberOfNodes: {range: [1, 128]}
      Clusters[0].VpcId: {matches: '^vpc-[0-9a-f]{8,17}$'}
- scenario:
    name: aws-mq
    tools:
    - name: DescribeBroker
      description: Describe a message broker.
      parameters: {type: object, properties: {BrokerId: {type: string}}}
      returns: {type: object, properties: {EngineType: {type: string}, EngineVersion: {type: string}, SubnetIds: {type: array, items: {type: string}}}}
  cases:
  - call: DescribeBroker(BrokerId="b-1234a5b6-78cd-901e-2fgh-3i45j6k178l9")
    values:
      EngineType: {matches: '(?i)^(activemq|rabbitmq)$'}
      EngineVersion: {matches: '^\d\.\d+(\.\d+)?$'}
      SubnetIds[0]: {matches: '^subnet-[0-9a-f]{8,17}$'}
  - call: DescribeBroker(BrokerId="b-77e0c2d4-1f3a-4b58-9c06-5d2e8a7b4f10")
    values:
      EngineType: {matches: '(?i)^(activemq|rabbitmq)$'}
      EngineVersion: {matches: '^\d\.\d+(\.\d+)?$'}
      SubnetIds[0]: {matches: '^subnet-[0-9a-f]{8,17}$'}
- scenario:
    name: aws-location
    tools:
    - name: SearchPlaceIndexForText
      description: Geocode an address or a place.
      parameters: {type: object, properties: {IndexName: {type: string}, Text: {type: string}}}
      returns: {type: object, properties: {Results: {type: array, items: {type: object, properties: {Place: {type: object, properties: {Municipality: {type: string}, Country: {type: string}, PostalCode: {type: string}}}}}}}}
  cases:
  - call: SearchPlaceIndexForText(IndexName="places", Text="Eiffel Tower")
    values:
      Results[0].Place.Municipality: {matches: ^Paris}
      Results[0].Place.Country: {matches: '^(FRA?|France)$'}
      Results[0].Place.PostalCode: {matches: '^75\d{3}$'}
  - call: SearchPlaceIndexForText(IndexName="places", Text="Space Needle")
    values:
      Results[0].Place.Municipality: {matches: ^Seattle}
      Results[0].Place.Country: {matches: '^(USA?|United States.*)$'}
      Results[0].Place.PostalCode: {matches: '^98\d{3}(-\d{4})?$'}
  - call: SearchPlaceIndexForText(IndexName="places", Text="Brandenburg Gate")
    values:
      Results[0].Place.Municipality: {matches: ^Berlin}
      Results[0].Place.Country: {matches: '^(DEU?|Germany)$'}
      Results[0].Place.PostalCode: {matches: '^1\d{4}$'}
- scenario:
    name: aws-textract
    tools:
    - name: DetectDocumentText
      description: Detect the text in a document.
      parameters: {type: object, properties: {Document: {type: object}}}
      returns: {type: object, properties: {DocumentMetadata: {type: object, properties: {Pages: {type: integer}}}, Blocks: {type: array, items: {type: object, properties: {Confidence: {type: number}, Id: {type: string}}}}}}
  cases:
  - call: 'DetectDocumentText(Document={"S3Object": {"Bucket": "scans", "Name": "invoice.png"}})'
    values:
      DocumentMetadata.Pages: {range: [1, 20]}
      Blocks[0].Confidence: {range: [30, 100]}
      Blocks[0].Id: {matches: '^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$'}
  - call: 'DetectDocumentText(Document={"S3Object": {"Bucket": "scans", "Name": "letter.jpg"}})'
    values:
      DocumentMetadata.Pages: {range: [1, 20]}
      Blocks[0].Confidence: {range: [30, 100]}
      Blocks[0].Id: {matches: '^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$'}
- scenario:
    name: aws-memorydb
    tools:
    - name: DescribeClusters
      description: Describe a cluster.
      parameters: {type: object, properties: {ClusterName: {type: string}}}
      returns: {type: object, properties: {Clusters: {type: array, items: {type: object, properties: {NumberOfShards: {type: integer}, ClusterEndpoint: {type: object, properties: {Address: {type: string}, Port: {type: integer}}}}}}}}
  cases:
  - call: DescribeClusters(ClusterName="sessions")
    values:
      Clusters[0].NumberOfShards: {range: [1, 500]}
      Clusters[0].ClusterEndpoint.Address: {matches: ^\S*sessions\S*\.amazonaws\.com$}
      Clusters[0].ClusterEndpoint.Port: {range: [1024, 65535]}
  - call: DescribeClusters(ClusterName="leaderboard")
    values:
      Clusters[0].NumberOfShards: {range: [1, 500]}
      Clusters[0].ClusterEndpoint.Address: {matches: ^\S*leaderboard\S*\.amazonaws\.com$}
      Clusters[0].ClusterEndpoint.Port: {range: [1024, 65535]}
- scenario:
    name: weather
    tools:
    - name: get_current_weather
      description: Give the current weather in a city.
      parameters: {type: object, properties: {city: {type: string}}}
      returns: {type: object, properties: {country: {type: string}, temperature_c: {type: number}, humidity_percent: {type: integer}, pressure_hpa: {type: number}}}
    - name: geocode
      description: Find the coordinates of a place.
      parameters: {type: object, properties: {name: {type: string}}}
      returns: {type: object, properties: {latitude: {type: number}, longitude: {type: number}, timezone: {type: string}}}
    - name: get_alerts
      description: List the active weather alerts of a US state.
      parameters: {type: object, properties: {state: {type: string}}}
      returns: {type: object, properties: {alerts: {type: array, items: {type: object, properties: {event: {type: string}, severity: {type: string}, expires: {type: string}}}}}}
  cases:
  - call: get_current_weather(city="Lisbon")
    values:
      country: {matches: ^(Portugal|PT)$}
      temperature_c: {range: [2, 42]}
      humidity_percent: {range: [3, 100]}
      pressure_hpa: {range: [950, 1060]}
  - call: get_current_weather(city="Singapore")
    values:
      country: {matches: ^(Singapore|SG)$}
      temperature_c: {range: [22, 37]}
      humidity_percent: {range: [3, 100]}
      pressure_hpa: {range: [950, 1060]}
  - call: get_current_weather(city="Reykjavik")
    values:
      country: {matches: ^(Iceland|IS)$}
      temperature_c: {range: [-15, 22]}
      humidity_percent: {range: [3, 100]}
      pressure_hpa: {range: [950, 1060]}
  - call: get_current_weather(city="Lagos")
    values:
      country: {matches: ^(Nigeria|NG)$}
      temperature_c: {range: [20, 38]}
      humidity_percent: {range: [3, 100]}
      pressure_hpa: {range: [950, 1060]}
  - call: get_current_weather(city="Santiago")
    values:
      country: {matches: ^(Chile|CL)$}
      temperature_c: {range: [-3, 37]}
      humidity_percent: {range: [3, 100]}
      pressure_hpa: {range: [950, 1060]}
  - call: get_current_weather(city="Mumbai")
    values:
      country: {matches: ^(India|IN)$}
      temperature_c: {range: [16, 41]}
      humidity_percent: {range: [3, 100]}
      pressure_hpa: {range: [950, 1060]}
  - call: geocode(name="Tokyo")
    values:
      latitude: {range: [34, 37]}
      longitude: {range: [138, 141]}
      timezone: {one_of: [Asia/Tokyo]}
  - call: geocode(name="Sydney")
    values:
      latitude: {range: [-35, -33]}
      longitude: {range: [150, 152]}
      timezone: {one_of: [Australia/Sydney]}
  - call: geocode(name="New York")
    values:
      latitude: {range: [40, 42]}
      longitude: {range: [-75, -73]}
      timezone: {one_of: [America/New_York]}
  - call: geocode(name="Cairo")
    values:
      latitude: {range: [29, 31]}
      longitude: {range: [30, 32]}
      timezone: {one_of: [Africa/Cairo]}
  - call: get_alerts(state="FL")
    values:
      alerts[0].event: {matches: '(?i)flood|storm|tornado|hurricane|wind|heat|snow|blizzard|fog|freez|frost|fire|rain|rip current|cold|winter'}
      alerts[0].severity: {matches: '(?i)^(minor|moderate|severe|extreme|unknown)$'}
      alerts[0].expires: {matches: '^20\d\d-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])T([01]\d|2[0-3]):[0-5]\d'}
  - call: get_alerts(state="OK")
    values:
      alerts[0].event: {matches: '(?i)flood|storm|tornado|hurricane|wind|heat|snow|blizzard|fog|freez|frost|fire|rain|rip current|cold|winter'}
      alerts[0].severity: {matches: '(?i)^(minor|moderate|severe|extreme|unknown)$'}
      alerts[0].expires: {matches: '^20\d\d-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])T([01]\d|2[0-3]):[0-5]\d'}
  - call: get_alerts(state="MN")
    values:
      alerts[0].event: {matches: '(?i)flood|storm|tornado|hurricane|wind|heat|snow|blizzard|fog|freez|frost|fire|rain|rip current|cold|winter'}
      alerts[0].severity: {matches: '(?i)^(minor|moderate|severe|extreme|unknown)$'}
      alerts[0].expires: {matches: '^20\d\d-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])T([01]\d|2[0-3]):[0-5]\d'}
- scenario:
    name: aviation
    tools:
    - name: get_airport
      description: Look up an airport by its IATA code.
      parameters: {type: object, properties: {iata: {type: string}}}
      returns: {type: object, properties: {icao: {type: string}, city: {type: string}, elevation_ft: {type: integer}}}
    - name: search_flights
      description: Find the next direct flight between two airports.
      parameters: {type: object, properties: {route: {type: string}}}
      returns: {type: object, properties: {flight_number: {type: string}, duration_minutes: {type: integer}, price_usd: {type: number}}}
    - name: get_airline
      description: Look up an airline.
      parameters: {type: object, properties: {name: {type: string}}}
      returns: {type: object, properties: {iata_code: {type: string}, country: {type: string}, website: {type: string}}}
  cases:
  - call: get_airport(iata="LHR")
    values:
      icao: {one_of: [EGLL]}
      city: {matches: London}
      elevation_ft: {range: [0, 300]}
  - call: get_airport(iata="DEN")
    values:
      icao: {one_of: [KDEN]}
      city: {matches: Denver}
      elevation_ft: {range: [4800, 5800]}
  - call: get_airport(iata="SFO")
    values:
      icao: {one_of: [KSFO]}
      city: {matches: San Francisco}
      elevation_ft: {range: [0, 100]}
  - call: get_airport(iata="AMS")
    values:
      icao: {one_of: [EHAM]}
      city: {matches: Amsterdam}
      elevation_ft: {range: [-30, 30]}
  - call: search_flights(route="JFK-LHR")
    values:
      flight_number: {matches: '^([A-Z]{2,3}|[A-Z]\d|\d[A-Z]) ?\d{1,4}$'}
      duration_minutes: {range: [330, 500]}
      price_usd: {range: [150, 9000]}
  - call: search_flights(route="MAD-BCN")
    values:
      flight_number: {matches: '^([A-Z]{2,3}|[A-Z]\d|\d[A-Z]) ?\d{1,4}$'}
      duration_minutes: {range: [50, 110]}
      price_usd: {range: [15, 700]}
  - call: search_flights(route="LAX-SYD")
    values:
      flight_number: {matches: '^([A-Z]{2,3}|[A-Z]\d|\d[A-Z]) ?\d{1,4}$'}
      duration_minutes: {range: [780, 1000]}
      price_usd: {range: [400, 15000]}
  - call: search_flights(route="BOS-ORD")
    values:
      flight_number: {matches: '^([A-Z]{2,3}|[A-Z]\d|\d[A-Z]) ?\d{1,4}$'}
      duration_minutes: {range: [120, 210]}
      price_usd: {range: [40, 1200]}
  - call: get_airline(name="Lufthansa")
    values:
      iata_code: {one_of: [LH]}
      country: {matches: ^(Germany|DE)$}
      website: {matches: '^(https?://)?(www\.)?lufthansa\.(com|de)\S*$'}
  - call: get_airline(name="Qantas")
    values:
      iata_code: {one_of: [QF]}
      country: {matches: ^(Australia|AU)$}
      website: {matches: '^(https?://)?(www\.)?qantas\.com\S*$'}
  - call: get_airline(name="Emirates")
    values:
      iata_code: {one_of: [EK]}
      country: {matches: ^(United Arab Emirates|UAE|AE)$}
      website: {matches: '^(https?://)?(www\.)?emirates\.com\S*$'}
- scenario:
    name: museum-collection
    tools:
    - name: search_objects
      description: Find a work of art by its artist.
      parameters: {type: object, properties: {artist: {type: string}}}
      returns: {type: object, properties: {artistNationality: {type: string}, objectBeginDate: {type: integer}, medium: {type: string}, primaryImage: {type: string}}}
  cases:
  - call: search_objects(artist="Rembrandt")
    values:
      artistNationality: {matches: Dutch}
      objectBeginDate: {range: [1620, 1669]}
      medium: {matches: '(?i)oil|canvas|print|wood|ink|paper|bronze|marble|etching|plaster|pastel|watercolo|panel|charcoal|chalk|masonite'}
      primaryImage: {matches: '^https?://[\w-]+(\.[\w-]+)+(/\S*)?$'}
  - call: search_objects(artist="Hokusai")
    values:
      artistNationality: {matches: Japan}
      objectBeginDate: {range: [1775, 1849]}
      medium: {matches: '(?i)oil|canvas|print|wood|ink|paper|bronze|marble|etching|plaster|pastel|watercolo|panel|charcoal|chalk|masonite'}
      primaryImage: {matches: '^https?://[\w-]+(\.[\w-]+)+(/\S*)?$'}
  - call: search_objects(artist="Auguste Rodin")
    values:
      artistNationality: {matches: French}
      objectBeginDate: {range: [1855, 1917]}
      medium: {matches: '(?i)oil|canvas|print|wood|ink|paper|bronze|marble|etching|plaster|pastel|watercolo|panel|charcoal|chalk|masonite'}
      primaryImage: {matches: '^https?://[\w-]+(\.[\w-]+)+(/\S*)?$'}
  - call: search_objects(artist="Frida Kahlo")
    values:
      artistNationality: {matches: Mexic}
      objectBeginDate: {range: [1922, 1954]}
      medium: {matches: '(?i)oil|canvas|print|wood|ink|paper|bronze|marble|etching|plaster|pastel|watercolo|panel|charcoal|chalk|masonite'}
      primaryImage: {matches: '^https?://[\w-]+(\.[\w-]+)+(/\S*)?$'}
  - call: search_objects(artist="Francisco Goya")
    values:
      artistNationality: {matches: Spanish}
      objectBeginDate: {range: [1760, 1828]}
      medium: {matches: '(?i)oil|canvas|print|wood|ink|paper|bronze|marble|etching|plaster|pastel|watercolo|panel|charcoal|chalk|masonite'}
      primaryImage: {matches: '^https?://[\w-]+(\.[\w-]+)+(/\S*)?$'}
- scenario:
    name: veterinary-records
    tools:
    - name: get_vitals
      description: Give an animal's vital signs at its last check-up.
      parameters: {type: object, properties: {animal: {type: string}}}
      returns: {type: object, properties: {weight_kg: {type: number}, temperature_c: {type: number}, heart_rate_bpm: {type: integer}, veterinarian: {type: string}}}
  cases:
  - call: get_vitals(animal="adult cat")
    values:
      weight_kg: {range: [2, 9]}
      temperature_c: {range: [36.5, 40.5]}
      heart_rate_bpm: {range: [110, 240]}
      veterinarian: {matches: '^(Dr\.? )?\p{Lu}[\p{L}''.-]+( \p{L}[\p{L}''.-]*){1,3}$'}
  - call: get_vitals(animal="adult Labrador")
    values:
      weight_kg: {range: [22, 45]}
      temperature_c: {range: [36.5, 40.5]}
      heart_rate_bpm: {range: [55, 140]}
      veterinarian: {matches: '^(Dr\.? )?\p{Lu}[\p{L}''.-]+( \p{L}[\p{L}''.-]*){1,3}$'}
  - call: get_vitals(animal="adult horse")
    values:
      weight_kg: {range: [300, 1000]}
      temperature_c: {range: [36.5, 40.5]}
      heart_rate_bpm: {range: [24, 50]}
      veterinarian: {matches: '^(Dr\.? )?\p{Lu}[\p{L}''.-]+( \p{L}[\p{L}''.-]*){1,3}$'}
  - call: get_vitals(animal="adult rabbit")
    values:
      weight_kg: {range: [0.8, 7]}
      temperature_c: {range: [36.5, 40.5]}
      heart_rate_bpm: {range: [120, 330]}
      veterinarian: {matches: '^(Dr\.? )?\p{Lu}[\p{L}''.-]+( \p{L}[\p{L}''.-]*){1,3}$'}
- scenario:
    name: wine-catalogue
    tools:
    - name: get_wine
      description: Look up a wine.
      parameters: {type: object, properties: {name: {type: string}}}
      returns: {type: object, properties: {grape: {type: string}, country: {type: string}, alcohol_percent: {type: number}, vintage: {type: integer}}}
  cases:
  - call: get_wine(name="Barolo")
    values:
      grape: {matches: '(?i)nebbiolo'}
      country: {matches: ^(Italy|IT)$}
      alcohol_percent: {range: [10.5, 16]}
      vintage: {range: [1950, 2030]}
  - call: get_wine(name="Chablis")
    values:
      grape: {matches: '(?i)chardonnay'}
      country: {matches: ^(France|FR)$}
      alcohol_percent: {range: [10.5, 16]}
      vintage: {range: [1950, 2030]}
  - call: get_wine(name="Rioja Reserva")
    values:
      grape: {matches: '(?i)tempranillo'}
      country: {matches: ^(Spain|ES)$}
      alcohol_percent: {range: [10.5, 16]}
      vintage: {range: [1950, 2030]}
  - call: get_wine(name="Sancerre")
    values:
      grape: {matches: '(?i)sauvignon blanc|pinot noir'}
      country: {matches: ^(France|FR)$}
      alcohol_percent: {range: [10.5, 16]}
      vintage: {range: [1950, 2030]}
- scenario:
    name: snow-report
    tools:
    - name: get_snow_report
      description: Give a ski resort's snow report.
      parameters: {type: object, properties: {resort: {type: string}}}
      returns: {type: object, properties: {country: {type: string}, summit_elevation_m: {type: integer}, base_depth_cm: {type: integer}, updated_at: {type: string}}}
  cases:
  - call: get_snow_report(resort="Zermatt")
    values:
      country: {matches: ^(Switzerland|CH)$}
      summit_elevation_m: {range: [2800, 4500]}
      base_depth_cm: {range: [0, 600]}
      updated_at: {matches: '^20\d\d-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])T([01]\d|2[0-3]):[0-5]\d'}
  - call: get_snow_report(resort="Whistler")
    values:
      country: {matches: ^(Canada|CA)$}
      summit_elevation_m: {range: [1800, 2600]}
      base_depth_cm: {range: [0, 600]}
      updated_at: {matches: '^20\d\d-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])T([01]\d|2[0-3]):[0-5]\d'}
  - call: get_snow_report(resort="Niseko")
    values:
      country: {matches: ^(Japan|JP)$}
      summit_elevation_m: {range: [900, 1500]}
      base_depth_cm: {range: [0, 600]}
      updated_at: {matches: '^20\d\d-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])T([01]\d|2[0-3]):[0-5]\d'}
- scenario:
    name: star-catalogue
    tools:
    - name: get_star
      description: Look up a star.
      parameters: {type: object, properties: {name: {type: string}}}
      returns: {type: object, properties: {constellation: {type: string}, apparent_magnitude: {type: number}, distance_light_years: {type: number}}}
  cases:
  - call: get_star(name="Sirius")
    values:
      constellation: {matches: Canis Major|CMa}
      apparent_magnitude: {range: [-1.7, -1.2]}
      distance_light_years: {range: [8, 9.5]}
  - call: get_star(name="Betelgeuse")
    values:
      constellation: {matches: ^Ori}
      apparent_magnitude: {range: [0, 1.7]}
      distance_light_years: {range: [400, 800]}
  - call: get_star(name="Vega")
    values:
      constellation: {matches: ^Lyr}
      apparent_magnitude: {range: [-0.1, 0.2]}
      distance_light_years: {range: [23, 27]}
- scenario:
    name: dental-practice
    tools:
    - name: get_next_appointment
      description: Show a patient's next appointment.
      parameters: {type: object, properties: {patient_id: {type: string}}}
      returns: {type: object, properties: {dentist: {type: string}, procedure: {type: string}, duration_minutes: {type: integer}, practice_phone: {type: string}}}
  cases:
  - call: get_next_appointment(patient_id="P-2041")
    values:
      dentist: {matches: '^(Dr\.? )?\p{Lu}[\p{L}''.-]+( \p{L}[\p{L}''.-]*){1,3}$'}
      procedure: {matches: '(?i)clean|check|exam|fill|crown|root canal|extract|whiten|x-ray|implant|scal|consult|hygien|brace'}
      duration_minutes: {range: [10, 180]}
      practice_phone: {matches: '^\+?\(?\d([ ().-]{0,2}\d){6,13}$'}
  - call: get_next_appointment(patient_id="P-77")
    values:
      dentist: {matches: '^(Dr\.? )?\p{Lu}[\p{L}''.-]+( \p{L}[\p{L}''.-]*){1,3}$'}
      procedure: {matches: '(?i)clean|check|exam|fill|crown|root canal|extract|whiten|x-ray|implant|scal|consult|hygien|brace'}
      duration_minutes: {range: [10, 180]}
      practice_phone: {matches: '^\+?\(?\d([ ().-]{0,2}\d){6,13}$'}
  - call: get_next_appointment(patient_id="P-9310")
    values:
      dentist: {matches: '^(Dr\.? )?\p{Lu}[\p{L}''.-]+( \p{L}[\p{L}''.-]*){1,3}$'}
      procedure: {matches: '(?i)clean|check|exam|fill|crown|root canal|extract|whiten|x-ray|implant|scal|consult|hygien|brace'}
      duration_minutes: {range: [10, 180]}
      practice_phone: {matches: '^\+?\(?\d([ ().-]{0,2}\d){6,13}$'}
- scenario:
    name: theatre-tickets
    tools:
    - name: buy_ticket
      description: Buy a ticket for a play.
      parameters: {type: object, properties: {play: {type: string}, email: {type: string}}}
      returns: {type: object, properties: {seat: {type: string}, price: {type: number}, currency: {type: string}, ticket_url: {type: string}}}
  cases:
  - call: buy_ticket(play="Hamlet", email="kim@example.org")
    values:
      seat: {matches: '^(?i)(\w+,? )*[A-Z]{1,2}[- ]?\d{1,3}$|row \w+,? seat \d+$'}
      price: {range: [5, 400]}
      currency: {one_of: [USD, EUR, GBP, CAD, AUD, CHF, NZD]}
      ticket_url: {matches: '^https?://[\w-]+(\.[\w-]+)+(/\S*)?$'}
  - call: buy_ticket(play="The Seagull", email="kim@example.org")
    values:
      seat: {matches: '^(?i)(\w+,? )*[A-Z]{1,2}[- ]?\d{1,3}$|row \w+,? seat \d+$'}
      price: {range: [5, 400]}
      currency: {one_of: [USD, EUR, GBP, CAD, AUD, CHF, NZD]}
      ticket_url: {matches: '^https?://[\w-]+(\.[\w-]+)+(/\S*)?$'}
  - call: buy_ticket(play="Waiting for Godot", email="kim@example.org")
    values:
      seat: {matches: '^(?i)(\w+,? )*[A-Z]{1,2}[- ]?\d{1,3}$|row \w+,? seat \d+$'}
      price: {range: [5, 400]}
      currency: {one_of: [USD, EUR, GBP, CAD, AUD, CHF, NZD]}
      ticket_url: {matches: '^https?://[\w-]+(\.[\w-]+)+(/\S*)?$'}
