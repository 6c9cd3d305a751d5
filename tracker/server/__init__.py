"""The players' server: a face over `Campaign.players`, with no rules of its own.

address: where it listens, and which hosts it answers to. guards: headers, origins and limits.
hub: the open campaign, and the streams that follow it. app: the routes. serving: running it.
child: running it beside the console. qr: a link as a QR code.
"""
