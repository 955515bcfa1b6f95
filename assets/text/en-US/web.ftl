## Playing in a browser

invite-scan = Point a phone’s camera here, or open this in any browser on your network.
invite-copy-link = Copy link
invite-no-web-build = For phones and browsers to join, put the folder “web” from a release archive beside this program, or run game/web/build in its source.
invite-no-network = Only this computer can reach the table. Connect it to a network and open the table again.
invite-nobody = Can’t they get in? Let Parlor through this computer’s firewall (TCP port { $port }, and UDP). Guest and hotel Wi-Fi often keeps devices apart (“client isolation”): use another network, or a phone’s hotspot.

hosts-page-offer = You can play now in your browser, with the host’s own version.
hosts-page-open = Open the host’s page
hosts-page-copied = No browser would open. The link is copied: paste it into one.

error-in-browser = A browser cannot look for tables on this network. Scan the host’s QR code, or paste their invite.
