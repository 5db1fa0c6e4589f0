export default {
  push: "Notifications",
  "push.about": "On this device, until you sign out.",
  "push.kind.reminder": "Remind me if I have not played",
  "push.kind.event": "An event of mine is about to start",
  "push.kind.duel": "My duel was answered",
  "push.kind.match": "My match is decided",
  "push.kind.promotion": "I am promoted",
  "push.hour": "Time of the reminder",
  "push.shared": "They are off on a shared computer.",
  "push.insecure": "Browsers allow them only for a league whose address begins with https://.",
  "push.installFirst": "On an iPhone or iPad, install the app and switch them on there.",
  "push.unsupported": "This browser cannot show them.",
  "push.blocked": "This browser blocks them. Allow them in its settings for this site.",
  "push.failed": "This browser could not reach its notification service. Try again later.",

  "install.steps": [
    "Tap Share, in the browser’s toolbar or menu.",
    "Tap Add to Home Screen, and then Add.",
    "Open the new icon on your home screen.",
  ],
  "install.soon":
    "Add it from this page and open it within ten minutes, and it will know you. Do not send this page to anyone: it signs in as you.",
  "install.wayIn": "Carry on as yourself",
  "install.wayIn.about": "The app does not share the browser’s sign-in.",
  "install.wayIn.steps": [
    "Open the league in the browser where you played.",
    "On your account page, under Another device, tap Show a sign-in code.",
    "Come back here and enter that code.",
  ],
};
