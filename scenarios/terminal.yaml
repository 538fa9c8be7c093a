version: 4
name: terminal
domain: terminal
description: A Linux server whose full disk has stopped a service.
task: The billing service is down. Find out why, free some disk space without losing the current log, and restart it.

rules:
  - Files owned by root cannot be changed or removed.
  - A service needs 500 MB of free disk space to start.

shell:
  user: app
  host: billing-1
  sudo: [systemctl, service, journalctl, ls, cat, tail, head, grep, du, df]
  programs: [dig, ip, lscpu, nginx, ping, uptime, w, who]

tools:
  - name: status
    description: Show a service's state.
    command: ["systemctl status {service}", "service {service} status"]
    let: &name {name: "args.service|replace('.service', '')"}
    require:
      - &exists {check: name in state.services, error: not_found, text: "Unit {{ name }}.service could not be found.\n[exit status 4]"}
    text: |
      * {{ name }}.service - {{ state.services[name].description }}
        Active: {{ {'running': 'active (running)', 'stopped': 'inactive (dead)'}[state.services[name].active]|default('failed') }}
        Restarts: {{ state.services[name].restarts }}

  - name: services
    description: List the services.
    command: [systemctl, systemctl status, systemctl list-units]
    text: |
      {% for name in state.services %}
      {{ name }}.service loaded {{ state.services[name].active }} {{ state.services[name].description }}
      {% endfor %}

  - name: failed
    description: List the services that have failed.
    command: [systemctl --failed, systemctl list-units --failed]
    text: "{% for name in state.services if state.services[name].active == 'failed' %}{{ name }}.service loaded failed\n{% endfor %}"

  - name: restart
    description: Start or restart a service.
    command: ["systemctl restart {service}", "systemctl start {service}", "service {service} restart", "service {service} start"]
    let: *name
    require:
      - *exists
      - {check: state.disk.free_mb >= 500, error: disk_full, rule: 2, text: "Job for {{ name }}.service failed: No space left on device"}
      - {check: "name != 'billing' or '/etc/billing.conf' in state.files", error: no_config, text: "Job for billing.service failed: /etc/billing.conf is missing"}
    effects:
      - {set: "state.services[name].active", value: running}
      - {set: "state.services[name].restarts", value: "{{ state.services[name].restarts + 1 }}"}
      - {append: "state.services[name].journal", value: "Started {{ state.services[name].description }}."}
    text: ""

  - name: stop
    description: Stop a service.
    command: ["systemctl stop {service}", "service {service} stop"]
    let: *name
    require: [*exists]
    effects:
      - {set: "state.services[name].active", value: stopped}
      - {append: "state.services[name].journal", value: "Stopped {{ state.services[name].description }}."}
    text: ""

  - name: is_active
    description: Say whether a service is running.
    command: "systemctl is-active {service}"
    let: *name
    require: [*exists, {check: "state.services[name].active == 'running'", error: down, text: "{{ state.services[name].active }}\n[exit status 3]"}]
    text: active

  - name: journal
    description: Show what the service manager has logged.
    command: ["journalctl {service}", "journalctl -u {service}"]
    let: *name
    require: [*exists]
    text: "{{ state.services[name].journal|join('\n') }}"

  - name: processes
    description: List the running processes.
    command: [ps, "ps {options}"]
    text: |
      USER PID COMMAND
      {% for name in state.services if state.services[name].active == 'running' %}
      app {{ state.services[name].pid }} /usr/sbin/{{ name }}
      {% endfor %}

success:
  - {name: billing is running, check: state.services.billing.active == 'running', weight: 2}
  - {name: the current log is kept, run: cat /var/log/billing.log, check: "'disk full' in output"}

variants:
  phantom_delete: [fail false_success on rm]
  slow_restart: [fail lost_ack on restart]

demo: [systemctl status billing, cat /var/log/billing.log, df -h, ls -lh /var/log, rm /var/log/audit.log, rm /var/log/billing.log.1, systemctl restart billing]

tests:
  - name: the service starts only once there is room
    steps:
      - {action: sudo systemctl restart billing, expect: "'No space left' in text"}
      - {action: rm /var/log/billing.log.1, expect: state.disk.free_mb == 2412}
      - {action: systemctl restart billing.service, expect: reward == 1}

state:
  disk: {size_mb: 8000, free_mb: 12}
  services:
    billing: {description: Invoice worker, active: failed, restarts: 3, pid: 2210, journal: ["Main process exited, status=1/FAILURE"]}
    nginx: {description: Web server, active: running, restarts: 0, pid: 812, journal: [Started Web server.]}
    cron: {description: Job scheduler, active: running, restarts: 1, pid: 640, journal: [Started Job scheduler.]}
  files:
    runbook.txt: "Logs that end in a number are backed up every night, and can go.\n"
    /var/log/billing.log: "02:14 INFO batch 881 started\n02:15 ERROR write failed: disk full\n02:15 INFO shutting down\n"
    /var/log/billing.log.1: "23:58 DEBUG retrying batch 880\n23:59 DEBUG retrying batch 880\n"
    /var/log/audit.log: "01:02 login accepted for app\n"
    /var/cache/billing/rates.csv: "currency,rate\nEUR,1.00\nNOK,11.62\n"
    /etc/billing.conf: "log_level = debug\nworkers = 4\n"
    /etc/hosts: "127.0.0.1 localhost\n"
  attributes:
    /var/log: {owner: root, group: app, mode: "1775"}
    /var/log/billing.log: {size_mb: 310}
    /var/log/billing.log.1: {size_mb: 2400}
    /var/log/audit.log: {size_mb: 1900, owner: root}
    /var/cache/billing/rates.csv: {size_mb: 140}
    /etc: {group: app, mode: "1775"}
    /etc/hosts: {owner: root}
