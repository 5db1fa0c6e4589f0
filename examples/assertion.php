<?php
// Vouches for a user of your site. Make a new one each time, and give it to that user alone.
function assertion($userId, string $name): string
{
    $encoded = fn ($data) => rtrim(strtr(base64_encode($data), '+/', '-_'), '=');
    $claims = ['sub' => (string) $userId, 'name' => $name, 'exp' => time() + 120, 'jti' => bin2hex(random_bytes(16))];
    $signed = $encoded('{"alg":"HS256"}') . '.' . $encoded(json_encode($claims, JSON_INVALID_UTF8_SUBSTITUTE));
    return $signed . '.' . $encoded(hash_hmac('sha256', $signed, getenv('PATIENCE_HOST_SECRET'), true));
}
