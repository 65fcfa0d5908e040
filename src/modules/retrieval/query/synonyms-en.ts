/** Everyday words, and what technical writing says instead. The format is in thesaurus.ts. */
export const ENGLISH_SYNONYMS = `
delete, remove, drop, erase, purge, discard
get rid, throw away, wipe, clean up, clear out, trash, nuke > delete, remove, discard, purge, clean, clear
create, generate, add
make, set up, spin up > create, configure, initialize
change, modify, alter, edit, update
tweak, adjust, tune, customize > change, set, configure, control
show, display, list, print, view, report
see, look at, find out, figure out, tell, know, check > show, display, list, report, determine, return, inspect
find, search, locate, lookup, match
look for, look up, looking through > search, find, lookup
get, fetch, retrieve, obtain
grab, pull out, pull down > get, fetch, retrieve, extract, download
give back, come back, hand back, get back > return, restore, recover
enable, activate
turn on, switch on, turned on > enable, activate
disable, deactivate, suppress
turn off, switch off, shut off, opt out > disable, deactivate, suppress
stop, terminate, kill, abort, cancel, halt, interrupt
stop, keep from, block, forbid, ban, lock out > prevent, deny, reject, disallow, restrict, disable
prevent, avoid
deny, reject, refuse, forbid, disallow, prohibit
shut down, power off > shutdown, stop, terminate
quit, exit, terminate
give up, bail out, time out > timeout, abort, fail
start, begin, launch
kick off, fire up, bring up, boot > start, launch, startup
run, execute, invoke, call
restart, reboot, reload
pause, suspend, sleep, delay, wait
resume, continue
pick up, carry on, keep going > resume, continue
retry, try again, attempt, reattempt
repeat, again, loop, iterate
allow, permit, let, grant
permission, privilege, right, access, authorization
allowed, able > permit, privilege, permission
log in, sign in, logon, login > login, authenticate, authentication
password, passphrase, credential, secret
user, account, role
people, person, someone, somebody, colleague, teammate, coworker > user
visitor, browser, customer > client, user
admin, administrator, superuser, root
owner, own, ownership, belong
error, failure, fail, exception, fault
break, broken, crash, die, blow up, go wrong, goes wrong > fail, error, crash, corrupt, failure
complain, complaint, nag > warning, error
problem, issue, bug, trouble
fix, repair, resolve, correct, recover
damaged, corrupt, corruption, broken
undo, revert, rollback, reverse, restore
roll back, take back, go back, back out > undo, revert, rollback, reset, restore
recover, restore
lost, lose, loss
accidentally, mistake, accident, inadvertently
backup, back up, dump, snapshot, archive
copy, duplicate, clone, replicate
duplicate, repeated, twice, dupe > duplicate, unique, distinct
move, relocate, transfer, migrate
rename > name, move
save, store, write, persist, record
keep, retain, preserve, maintain
remember > cache, store, save, record
forget > remove, discard, clear, expire
live, kept, stored, sit > store, located, location, directory, reside
location, path, place, position
folder, directory, dir
subfolder, subdirectory, nested > subdirectory, recursive, nested
load, import, read
export, dump, output
send, transmit, deliver, submit, post
receive, accept, incoming
outgoing, outbound
incoming, inbound
forward, redirect, relay, proxy, route
combine, merge, join, concatenate, union
glue, stitch, put together, stick together, squash > concatenate, join, combine, merge
split, divide, separate, partition
break up, chop, cut up, break into > split, divide, partition
cut off, shorten, trim, truncate, strip
replace, substitute, overwrite, override
swap, exchange, switch
convert, transform, cast, translate
turn into, turn > convert
compare, comparison, diff, difference
differ, different, distinct
same, identical, equal, equivalent
similar, alike, fuzzy, approximate > similar, similarity, approximate, close
sort, order
backwards, reverse, descending
shuffle, random, randomize
pick, choose, select
filter, exclude, omit, skip, ignore
leave out, pass over, left out, except > exclude, omit, skip, ignore
include, contain
hide, hidden, conceal, mask, invisible
reveal, expose, leak, disclose
check, verify, validate, test
make sure > ensure, verify, check, guarantee
watch, monitor, track, observe
keep an eye > monitor, watch
notify, alert, notification, alarm
log, record, audit, trace
measure, benchmark, profile, timing
count, number, total
how many > number, count, maximum, limit
how long > time, duration, timeout, seconds, length, period
how often > interval, frequency, every, period
how big, how large, how much > size, maximum, limit, amount
add up, sum, total
average, mean, avg
maximum, max, limit, quota
biggest, largest, longest, highest, most, cap, ceiling, at most > maximum, max, limit, largest
minimum, min
smallest, shortest, lowest, least, fewest > minimum, min, smallest
limit, restrict, constrain, throttle
big, large, huge, giant, massive
small, tiny, little, short
bigger, larger, grow, raise, bump, increase, enlarge, expand > increase, larger, grow, extend, raise
smaller, shrink, lower, reduce, decrease, cut down > reduce, decrease, shrink, smaller, lower
size, length, capacity
space, room > space, size, disk, storage
free up, give back, reclaim, release > reclaim, free, release
full, fill up, run out, runs out, out of > full, exhausted, exceed, insufficient
fast, quick, rapid, speed
faster, quicker, speed up, snappy > performance, fast, faster, speed, optimize, efficient, accelerate
slow, sluggish, slower, forever > performance, slow, expensive, duration, long
hang, stuck, freeze, frozen, stall > block, wait, hang, deadlock, timeout
lag, delay, latency, behind
idle, inactive, unused, doing nothing
busy, load, overload
memory, ram
disk, drive, storage
cpu, processor, core
machine, host, computer, server, box, node
program, application, app, software, tool, utility
job, task, process
library, module, package
plugin, extension, addon, module
setting, option, parameter, flag, directive, configuration
config, configuration, configure, conf
argument, parameter, arg
function, method, routine, procedure
variable, var
env, environment
db, database
repo, repository
doc, documentation, manual
info, information, detail
stats, statistics, metrics
auth, authentication
cert, certificate
temp, temporary, tmp, scratch, throwaway
permanent, persistent, durable
for good, forever > permanent, permanently
sync, synchronize, synchronous
async, asynchronous, background, nonblocking
parallel, concurrent, simultaneous
same time, at once, side by side > concurrent, simultaneous, parallel, multiple
several, multiple, many
single, one, individual
whole, entire, complete, full
part, partial, portion, subset, piece
piece, chunk, block, segment, fragment
bulk, batch
automatic, automatically, auto
by itself, on its own > automatic, automatically
by hand, manual, manually > manual, manually, explicitly
ask, prompt, confirm, interactive
quiet, silent, silence, suppress
noisy, chatty, more detail, verbose > verbose, debug, quiet
dry run, pretend, preview, simulate, without actually > simulate, dry, preview, test
force, anyway, regardless
require, need, must, necessary, mandatory
optional, omit
default, standard
out of the box, normally, usually > default
support, compatible, available
old, older, previous, earlier, prior
outdated, obsolete, deprecated, legacy, stale
new, newer, latest, recent, newest
last, final, latest, previous
first, initial, beginning
end, finish, complete, done
ending, suffix, extension, trailing
prefix, leading, beginning, starts with
current, now, present
upgrade, update
version, release, revision
install, setup, deploy
uninstall > remove, purge
build, compile
expire, expiry, expiration, lifetime, ttl, timeout
schedule, periodic, cron, recurring, regularly
date, time, timestamp
clock > time, timestamp
elapsed, duration, interval, period
timezone, time zone > timezone, zone, utc, offset
text, string
letter, character, char, symbol
word, token
capital, capitals, uppercase, upper case > uppercase, upper, case
lowercase, lower case, small letters > lowercase, lower, case
ignore case, regardless of case, capitalization > insensitive, case
blank, empty, null, missing
spaces, whitespace, blank
newline, line break, line ending, line endings > newline, crlf, eol, linefeed
accent, diacritic, umlaut
encoding, charset, character set
garbled, gibberish, mojibake > encoding, charset, decode
language, locale, translation, localization
number, numeric, integer, digit
whole number > integer
decimal, fraction, float, precision
money, currency, monetary
price, cost, charge, fee, pay, billing
true, false, boolean, bool
row, record, entry, tuple
column, field, attribute
item, element, entry, member
list, array, sequence
dictionary, dict, map, mapping, hash
type, kind, category, class
name, identifier, label, id
nickname, shortcut, shorthand, alias, abbreviation
pattern, regex, regexp, wildcard, glob
regular expression > regex, regexp, pattern
format, layout, style
pretty, readable, nicely > format, indent, pretty, human
color, colour, highlight
picture, image, photo, graphic
sound, audio
movie, video
screen, display, monitor
terminal, console, shell, tty
email, mail, message
spam, junk, unsolicited
site, website, web
url, uri, link, address
symlink, symbolic link, soft link > symlink, symbolic, link
ip, address
domain, hostname, host
network, internet, remote
another machine, other machine, other computer, outside > remote, host, network, external
wifi, wireless, wlan
connect, connection, attach
disconnect, detach, close, hang up
reach, access, connect
listen, bind, port
reply, response, respond, answer
request, query
traffic, bandwidth, throughput
encrypt, encryption, cipher, crypto
https, ssl, tls
secure, safe, protect, security
unsafe, dangerous, insecure, risk, risky
scramble, hash, digest, checksum, fingerprint
sign, signature
compress, zip, gzip, deflate, compression
unzip, unpack, extract, decompress, uncompress
cache, buffer
lock, mutex, exclusive
read only, readonly > readonly, write, immutable
unchangeable, immutable, frozen, constant
conflict, clash, collision, collide
depend, dependency, require, prerequisite
replica, standby, secondary, slave, follower, mirror
primary, master, leader, main
take over, fail over > failover, promote
outage, downtime, unavailable
power loss, power cut, power outage > crash, power, failure
history, log
who wrote, who changed, who made > author, owner
comment, note, annotation, description
tag, label, mark
example, sample
mean, meaning, definition, indicate, denote
purpose, goal, aim, objective
cause, reason, lead, result
effect, impact, affect, consequence
happen, occur
benefit, advantage
drawback, downside, disadvantage, limitation, caveat, catch
recommend, suggest, advise, best, prefer
way, method, approach, technique
exist, present, already there
everywhere, global, globally, system wide
everyone, everybody, anyone, anybody > all, public, anonymous
share, common
inside, within, internal, embedded
priority, precedence, win
status, state, health
progress, how far
queue, backlog, pending, waiting
trigger, hook, callback, handler, fire
catch, handle, trap
throw, raise
escape, quote
pad, fill, align
round, rounding, precision
swap out, rotate, rotation, roll over
buy, purchase
die, death, died, fatal, mortality
born, birth
found, establish, founder
illness, disease, infection
kid, child, children
`;
