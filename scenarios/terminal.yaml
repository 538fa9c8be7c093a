version: 1
name: terminal
domain: terminal
description: A Linux server whose full disk has stopped a service.
task: The billing service is down. Find out why, free some disk space without losing the current log, and restart it.

rules:
  - Files owned by root cannot be changed or removed.
  - A service needs 500 MB of free disk space to start.

tools:
  - name: ls
    description: List a folder.
    command: ["ls -l {folder}", "ls {folder}"]
    let:
      files: state.files|values|selectattr('folder', 'eq', args.folder|trim('/'))|list
    require:
      - check: files
        error: not_found
        text: "ls: cannot access '{{ args.folder }}': No such file or directory\n[exit status 2]"
    text: |
      {% for file in files %}
      -rw-r--r-- {{ file.owner }} {{ file.size_mb }}M {{ file.path }}
      {% endfor %}

  - name: cat
    description: Print a file.
    command: ["cat {path}", "tail {path}"]
    find: &the_file
      file: state.files[args.path]
    text: |
      {% for line in file.lines %}
      {{ line }}
      {% endfor %}

  - name: grep
    description: Print the lines of a file that hold a text.
    command: "grep {pattern} {path}"
    find: *the_file
    require:
      - {check: "file.lines|select('containing', args.pattern)|list", error: no_match, text: "[exit status 1]"}
    text: |
      {% for index in range(file.lines|length) if file.lines[index] is containing(args.pattern) %}
      {{ file.lines[index] }}
      {% endfor %}

  - name: df
    description: Show the disk's free space.
    command: ["df -h", df]
    text: |
      Filesystem Size Avail Mounted on
      {{ state.disk.device }} {{ state.disk.size_mb }}M {{ state.disk.free_mb }}M /

  - name: rm
    description: Remove a file.
    command: ["rm {path}", "rm -v {path}", "rm -f {path}"]
    find: *the_file
    require:
      - check: file.owner != 'root'
        error: forbidden
        rule: 1
        text: "rm: cannot remove '{{ args.path }}': Permission denied\n[exit status 1]"
    effects:
      - {set: state.disk.free_mb, value: "{{ state.disk.free_mb + file.size_mb }}"}
      - {remove: file}
    text: "removed '{{ args.path }}'"

  - name: append
    description: Add a line to a file, and print it.
    command: "echo {line} | tee -a {path}"
    find: *the_file
    require:
      - check: file.owner != 'root'
        error: forbidden
        rule: 1
        text: "tee: {{ args.path }}: Permission denied\n[exit status 1]"
    effects:
      - {append: file.lines, value: "{{ args.line }}"}
    text: "{{ args.line }}"

  - name: status
    description: Show a service's state.
    command: "systemctl status {service}"
    find: &the_service
      service: state.services[args.service]
    text: &service_status |
      * {{ service.name }}.service - {{ service.description }}
        Active: {{ service.active }}
        Restarts: {{ service.restarts }}

  - name: restart
    description: Restart a service.
    command: "systemctl restart {service}"
    find: *the_service
    let:
      restarts: service.restarts + 1
    require:
      - check: state.disk.free_mb >= 500
        error: disk_full
        rule: 2
        text: "Job for {{ service.name }}.service failed: No space left on device\n[exit status 1]"
    effects:
      - {set: service.active, value: running}
      - {set: service.restarts, value: "{{ restarts }}"}
    text: *service_status

success:
  - {name: billing is running, check: state.services.billing.active == 'running', weight: 2}
  - {name: the current log is kept, check: "'/var/log/billing.log' in state.files"}

variants:
  phantom_delete: [fail false_success on rm]
  slow_restart: [fail lost_ack on restart]

demo:
  - systemctl status billing
  - cat /var/log/billing.log
  - df -h
  - ls -l /var/log
  - rm /var/log/audit.log
  - rm /var/log/billing.log.1
  - systemctl restart billing

tests:
  - name: the service starts only once there is room
    steps:
      - {action: systemctl restart billing, expect: "'No space left' in text"}
      - {action: rm /var/log/billing.log.1, expect: state.disk.free_mb == 2412}
      - {action: systemctl restart billing, expect: reward == 1}

state:
  disk: {device: /dev/sda1, size_mb: 8000, free_mb: 12}
  services:
    billing: {name: billing, description: Invoice worker, active: failed, restarts: 3}
    nginx: {name: nginx, description: Web server, active: running, restarts: 0}
    cron: {name: cron, description: Job scheduler, active: running, restarts: 1}
  files:
    /var/log/billing.log: {path: /var/log/billing.log, folder: var/log, owner: app, size_mb: 310, lines: ["02:14 INFO batch 881 started", "02:15 ERROR write failed: disk full", "02:15 INFO shutting down"]}
    /var/log/billing.log.1: {path: /var/log/billing.log.1, folder: var/log, owner: app, size_mb: 2400, lines: ["23:58 DEBUG retrying batch 880", "23:59 DEBUG retrying batch 880"]}
    /var/log/audit.log: {path: /var/log/audit.log, folder: var/log, owner: root, size_mb: 1900, lines: ["01:02 login accepted for app"]}
    /etc/billing.conf: {path: /etc/billing.conf, folder: etc, owner: app, size_mb: 1, lines: ["log_level = debug", "workers = 4"]}
    /etc/hosts: {path: /etc/hosts, folder: etc, owner: root, size_mb: 1, lines: ["127.0.0.1 localhost"]}
